package cldb.platform.hazards;

import cldb.engine.memory.ByteRanges;
import cldb.platform.executor.Region;
import cldb.platform.log.HostArea;

/** Turns the boxes of transfers into sets of bytes. */
final class Regions {
  private Regions() {}

  static ByteRanges bytes(Region region) {
    if (region.isPacked()) {
      return ByteRanges.of(region.start(), region.start() + region.size());
    }
    var rows = new ByteRanges.Builder();
    region.forEachRun(region, (at, _, size) -> rows.add(at, at + size));
    return rows.build();
  }

  /** The addresses in an area. */
  static ByteRanges bytes(HostArea area) {
    return bytes(area.region().shifted(area.address()));
  }

  /** Where those of some bytes that lie in one region come to lie in another of its size. */
  static ByteRanges carried(ByteRanges bytes, Region from, Region to) {
    var moved = new ByteRanges.Builder();
    from.forEachRun(
        to,
        (at, there, size) -> {
          ByteRanges part = bytes.within(ByteRanges.of(at, at + size));
          for (int run = 0; run < part.runs(); run++) {
            moved.add(part.start(run) - at + there, part.end(run) - at + there);
          }
        });
    return moved.build();
  }
}
