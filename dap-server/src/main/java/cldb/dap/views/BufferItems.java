package cldb.dap.views;

import cldb.debugger.BufferCopies;
import cldb.frontend.types.ScalarType;
import java.lang.foreign.MemorySegment;

/** A buffer's contents, read by a layout. */
record BufferItems(ElementFormat layout, BufferCopies.Contents contents, long count)
    implements Items {
  BufferItems(ElementFormat layout, BufferCopies.Contents contents) {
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
  public ItemMark mark(long index) {
    for (int channel = 0; channel < channels(); channel++) {
      if (!Double.isFinite(value(index, channel))) {
        return ItemMark.NOT_FINITE;
      }
    }
    return contents.changed(layout.offset(index), layout.elementBytes())
        ? ItemMark.CHANGED
        : ItemMark.PLAIN;
  }

  boolean changed(long index, int channel) {
    MemorySegment before = contents.before();
    return before != null && layout.bits(before, index, channel) != bits(index, channel);
  }
}
