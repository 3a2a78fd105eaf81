package cldb.dap.views;

import cldb.frontend.types.ScalarType;
import java.lang.foreign.MemorySegment;

/** A buffer's contents, read by a layout. */
record BufferItems(Layout layout, Snapshots.Contents contents, long count) implements Items {
  BufferItems(Layout layout, Snapshots.Contents contents) {
    this(layout, contents, layout.count(contents.now().byteSize()));
  }

  @Override
  public int channels() {
    return layout.channels();
  }

  @Override
  public ScalarType type(int channel) {
    return layout.type(channel);
  }

  @Override
  public long bits(long index, int channel) {
    return layout.bits(contents.now(), index, channel);
  }

  @Override
  public Mark mark(long index) {
    for (int channel = 0; channel < channels(); channel++) {
      if (!Double.isFinite(value(index, channel))) {
        return Mark.NOT_FINITE;
      }
    }
    return contents.changed(layout.offset(index), layout.elementBytes())
        ? Mark.CHANGED
        : Mark.PLAIN;
  }

  boolean changed(long index, int channel) {
    MemorySegment before = contents.before();
    return before != null && layout.bits(before, index, channel) != bits(index, channel);
  }
}
