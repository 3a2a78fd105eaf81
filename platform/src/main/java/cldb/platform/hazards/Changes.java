package cldb.platform.hazards;

import cldb.engine.memory.ByteRanges;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Finds writes of a launch by the bytes that it changes. A trial misses those that come after a
 * long loop.
 */
final class Changes {
  /** So much of the start of each argument is compared, as far as so many changed runs. */
  private static final long MOST_BYTES = 1 << 20;

  private static final int MOST_RUNS = 256;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Watched(LoggedMemory memory, long offset, byte[] before) {}

  private final List<Watched> watched = new ArrayList<>();
  private final Map<Long, Area> beingWritten = new HashMap<>();

  /** What transfers have written beside the launch. */
  private final Map<LoggedMemory, ByteRanges.Builder> byOthers = new HashMap<>();

  void transferStarting(Entry entry) {
    Area target =
        switch (entry.command()) {
          case LoggedCommand.Write write -> write.to();
          case LoggedCommand.Copy copy -> copy.to();
          case LoggedCommand.Fill fill -> fill.to();
          default -> null;
        };
    if (target != null) {
      beingWritten.put(entry.index(), target);
      leaveOut(target);
    }
  }

  void transferEnded(Entry entry) {
    beingWritten.remove(entry.index());
  }

  /** For a launch that is about to run on the engine. */
  void watch(LoggedCommand.Launch launch) {
    for (LoggedArgument.Memory given : launch.memories()) {
      if (given.mayWrite()) {
        MemorySegment start =
            bytes(given.memory(), given.offset(), Math.min(given.size(), MOST_BYTES));
        watched.add(
            new Watched(given.memory(), given.offset(), start.toArray(ValueLayout.JAVA_BYTE)));
        byOthers.put(given.memory(), new ByteRanges.Builder());
      }
    }
    beingWritten.values().forEach(this::leaveOut);
  }

  /** Tells what the launch that has ended has changed, if it was watched. */
  void launchEnded(BiConsumer<LoggedMemory, ByteRanges> changed) {
    for (Watched argument : watched) {
      ByteRanges others = Objects.requireNonNull(byOthers.get(argument.memory)).build();
      ByteRanges own = differences(argument).minus(others);
      if (!own.isEmpty()) {
        changed.accept(argument.memory, own);
      }
    }
    watched.clear();
    byOthers.clear();
  }

  private void leaveOut(Area area) {
    ByteRanges.Builder others = byOthers.get(area.memory());
    if (others != null) {
      others.add(area.region().start(), area.region().start() + area.region().span());
    }
  }

  private static ByteRanges differences(Watched argument) {
    byte[] before = argument.before;
    byte[] after =
        bytes(argument.memory, argument.offset, before.length).toArray(ValueLayout.JAVA_BYTE);
    var changed = new ByteRanges.Builder();
    int at = 0;
    for (int runs = 0; runs < MOST_RUNS; runs++) {
      int same = Arrays.mismatch(before, at, before.length, after, at, after.length);
      if (same < 0) {
        break;
      }
      int start = at + same;
      at = start;
      while (at < before.length && before[at] != after[at]) {
        at++;
      }
      changed.add(argument.offset + start, argument.offset + at);
    }
    return changed.build();
  }

  private static MemorySegment bytes(LoggedMemory memory, long offset, long size) {
    return memory.toRead(offset, size).asSlice(offset, size);
  }
}
