package cldb.dap.views;

import cldb.debugger.Value;
import cldb.debugger.value.NumberText;
import cldb.frontend.types.ScalarType;

/** A row of things that can be drawn: work-items, or the elements of a buffer. */
interface Items {
  long count();

  int channels();

  ScalarType type(int channel);

  /** As a register holds them. */
  long bits(long index, int channel);

  /** As near as a double comes; NaN where there is none. */
  default double value(long index, int channel) {
    return NumberText.toDouble(type(channel), bits(index, channel));
  }

  /** With all its digits, as the Variables view has it. */
  default String text(long index, int channel) {
    return NumberText.of(type(channel), bits(index, channel), Value.Radix.DECIMAL);
  }

  ItemMark mark(long index);
}
