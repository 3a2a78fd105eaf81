package cldb.platform.executor;

/**
 * A box of bytes in linear memory: rows of {@code width} bytes, which make up slices. Every
 * transfer, of a buffer or an image, is between two regions of the same size.
 *
 * @param x the first byte in a row; {@code y} is the first row and {@code z} the first slice
 */
public record Region(
    long x, long y, long z, long width, long rows, long slices, long rowPitch, long slicePitch) {

  /** What is done with a run of bytes that lies unbroken in two regions. */
  public interface Run {
    /** Takes the run's offset in each region, and its size. */
    void accept(long offset, long otherOffset, long size);
  }

  /** One run of bytes. */
  public static Region linear(long offset, long size) {
    return new Region(offset, 0, 0, size, 1, 1, size, size);
  }

  /** The same box in memory with other pitches. */
  public Region withPitches(long row, long slice) {
    return new Region(x, y, z, width, rows, slices, row, slice);
  }

  /** A box of this size, with no gaps, that begins at an offset. */
  public Region packedAt(long offset) {
    return new Region(offset, 0, 0, width, rows, slices, width, width * rows);
  }

  /** The same box, so many bytes further on. */
  public Region shifted(long distance) {
    return new Region(x + distance, y, z, width, rows, slices, rowPitch, slicePitch);
  }

  /** The offset of its first byte. */
  public long start() {
    return x + y * rowPitch + z * slicePitch;
  }

  /** The bytes from its first to its last, with the gaps. */
  public long span() {
    return (slices - 1) * slicePitch + (rows - 1) * rowPitch + width;
  }

  /** The bytes in it. */
  public long size() {
    return width * rows * slices;
  }

  /** Whether it ends at or before this offset. Numbers that a host made up cannot overflow it. */
  public boolean fitsIn(long limit) {
    double end = x + width * 1.0 + (y + rows * 1.0) * rowPitch + (z + slices * 1.0) * slicePitch;
    return (x | y | z | width | rows | slices | rowPitch | slicePitch) >= 0
        && end < 0x1p62
        && start() + span() <= limit;
  }

  /**
   * Whether it shares a byte with a region of the same size that is shifted by {@code distance}.
   */
  public boolean overlaps(Region other, long distance) {
    long mine = 0;
    long theirs = 0;
    while (mine < rows * slices && theirs < rows * slices) {
      long ahead = other.rowStart(theirs) + distance - rowStart(mine);
      if (Math.abs(ahead) < width) {
        return true;
      }
      mine += ahead > 0 ? 1 : 0;
      theirs += ahead > 0 ? 0 : 1;
    }
    return false;
  }

  /** Whether it has no gaps. */
  public boolean isPacked() {
    return span() == size();
  }

  /** Goes through the bytes of this region and of another of the same size. */
  public void forEachRun(Region other, Run run) {
    if (isPacked() && other.isPacked()) {
      run.accept(start(), other.start(), size());
      return;
    }
    for (long row = 0; row < rows * slices; row++) {
      run.accept(rowStart(row), other.rowStart(row), width);
    }
  }

  private long rowStart(long row) {
    return start() + row % rows * rowPitch + row / rows * slicePitch;
  }
}
