package cldb.platform.history;

import cldb.platform.executor.Region;

/** The offsets from {@code start} up to {@code end}. */
record Stretch(long start, long end) {
  static final Stretch NONE = new Stretch(0, 0);

  /** From the first byte of a region to its last. */
  static Stretch of(Region region) {
    return new Stretch(region.start(), region.start() + region.span());
  }

  long size() {
    return end - start;
  }

  boolean overlaps(long offset, long length) {
    return start < offset + length && offset < end && start < end;
  }

  Stretch and(Stretch other) {
    if (size() == 0 || other.size() == 0) {
      return size() == 0 ? other : this;
    }
    return new Stretch(Math.min(start, other.start), Math.max(end, other.end));
  }
}
