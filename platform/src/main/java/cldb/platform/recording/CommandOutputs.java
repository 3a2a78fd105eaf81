package cldb.platform.recording;

import cldb.platform.executor.Region;
import cldb.platform.log.Area;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a command may change, counted as if they lay in one row. Changes are pairs of
 * numbers: how many bytes stay, and how many of the next are new.
 */
final class CommandOutputs implements AutoCloseable {
  private static final long LEAST_BLOCK_BYTES = 64;

  /** Keeps the list of changes short. */
  private static final long MOST_BLOCKS = 1 << 14;

  private final List<Area> areas;
  private final List<MemorySegment> before = new ArrayList<>();
  private @Nullable Arena arena;

  private CommandOutputs(List<Area> areas) {
    this.areas = areas;
  }

  static CommandOutputs of(LoggedCommand.Launch launch) {
    List<Area> areas = new ArrayList<>();
    for (LoggedArgument.Memory given : launch.memories()) {
      if (given.mayWrite()) {
        areas.add(new Area(given.memory(), Region.linear(given.offset(), given.size())));
      }
    }
    return new CommandOutputs(areas);
  }

  /** An area with the gaps between its rows. */
  static CommandOutputs of(Area area) {
    Region all = Region.linear(area.region().start(), area.region().span());
    return new CommandOutputs(List.of(new Area(area.memory(), all)));
  }

  long size() {
    return areas.stream().mapToLong(area -> area.region().size()).sum();
  }

  /** Keeps a copy until {@link #close}, which the same thread must call. */
  @SuppressWarnings("MustBeClosedChecker") // It owns the arena, and closes it.
  void remember() {
    Arena own = Arena.ofConfined();
    arena = own;
    for (Area area : areas) {
      before.add(own.allocate(area.region().size()).copyFrom(bytes(area)));
    }
  }

  /** Brings back what was remembered. */
  void restore() {
    for (int i = 0; i < areas.size(); i++) {
      bytes(areas.get(i)).copyFrom(before.get(i));
    }
  }

  long digest() {
    var sum = new CRC32C();
    for (Area area : areas) {
      Digests.add(sum, bytes(area));
    }
    return sum.getValue();
  }

  /** What differs from the copy; everything, if there is none. */
  long[] changes() {
    if (arena == null) {
      return new long[] {0, size()};
    }
    long block = Math.max(LEAST_BLOCK_BYTES, Long.highestOneBit(size() / MOST_BLOCKS));
    LongStream.Builder changes = LongStream.builder();
    long same = 0;
    long changed = 0;
    for (int i = 0; i < areas.size(); i++) {
      MemorySegment now = bytes(areas.get(i));
      for (long at = 0; at < now.byteSize(); at += block) {
        long end = Math.min(now.byteSize(), at + block);
        if (MemorySegment.mismatch(before.get(i), at, end, now, at, end) >= 0) {
          changed += end - at;
          continue;
        }
        if (changed > 0) {
          changes.add(same).add(changed);
          same = 0;
          changed = 0;
        }
        same += end - at;
      }
    }
    return (changed > 0 ? changes.add(same).add(changed) : changes).build().toArray();
  }

  static long newBytes(long[] changes) {
    long sum = 0;
    for (int i = 1; i < changes.length; i += 2) {
      sum += changes[i];
    }
    return sum;
  }

  /** Hands over each stretch of new bytes, to be read or written. */
  void forEach(long[] changes, Consumer<MemorySegment> action) {
    int next = 0;
    MemorySegment rest = MemorySegment.NULL;
    for (int i = 0; i < changes.length; i++) {
      Damage.unless(changes[i] >= 0, "a change lies outside its memory");
      for (long left = changes[i]; left > 0; ) {
        if (rest.byteSize() == 0) {
          Damage.unless(next < areas.size(), "a change lies outside its memory");
          rest = bytes(areas.get(next++));
        }
        long count = Math.min(left, rest.byteSize());
        if (i % 2 == 1) {
          action.accept(rest.asSlice(0, count));
        }
        rest = rest.asSlice(count);
        left -= count;
      }
    }
  }

  private static MemorySegment bytes(Area area) {
    Region region = area.region();
    return area.memory()
        .toRead(region.start(), region.size())
        .asSlice(region.start(), region.size());
  }

  @Override
  public void close() {
    if (arena != null) {
      arena.close();
      arena = null;
      before.clear();
    }
  }
}
