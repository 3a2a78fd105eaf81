package cldb.platform.history;

import cldb.platform.executor.Region;
import cldb.platform.log.Area;
import cldb.platform.log.LoggedMemory;
import java.util.Optional;

/** A run of bytes in one of the run's memories. */
public record MemoryRange(LoggedMemory memory, long offset, long size) {
  boolean overlaps(MemoryRange other) {
    return memory.equals(other.memory) && stretch().overlaps(other.offset, other.size);
  }

  Stretch stretch() {
    return new Stretch(offset, offset + size);
  }

  /** The first of these bytes that lie in an area, as far as they are in one of its rows. */
  Optional<MemoryRange> in(Area area) {
    return copiedFrom(area, area);
  }

  /** The same, at their place in the area that was copied there. */
  Optional<MemoryRange> copiedFrom(Area source, Area target) {
    Region to = target.region();
    if (!memory.equals(target.memory()) || !Stretch.of(to).overlaps(offset, size)) {
      return Optional.empty();
    }
    MemoryRange[] first = new MemoryRange[1];
    to.forEachRun(
        source.region(),
        (at, there, length) -> {
          long start = Math.max(offset, at);
          long end = Math.min(offset + size, at + length);
          if (start < end && first[0] == null) {
            first[0] = new MemoryRange(source.memory(), there + start - at, end - start);
          }
        });
    return Optional.ofNullable(first[0]);
  }

  /** As in "bytes 8 to 11 of buffer#2". */
  @Override
  public String toString() {
    String which = size == 1 ? "byte " + offset : "bytes " + offset + " to " + (offset + size - 1);
    return which + " of " + memory.name();
  }
}
