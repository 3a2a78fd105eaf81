package cldb.dap.views;

import java.lang.foreign.MemorySegment;

/** A buffer's contents, read by a layout. */
record Elements(Layout layout, Snapshots.Contents contents, long count) implements Items {
  Elements(Layout layout, Snapshots.Contents contents) {
    this(layout, contents, layout.count(contents.now().byteSize()));
  }

  @Override
  public int channels() {
    return layout.channels();
  }

  @Override
  public double value(long index, int channel) {
    return layout.value(contents.now(), index, channel);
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

  String text(long index, int channel) {
    return layout.text(contents.now(), index, channel);
  }

  boolean changed(long index, int channel) {
    MemorySegment before = contents.before();
    return before != null && !layout.text(before, index, channel).equals(text(index, channel));
  }
}
