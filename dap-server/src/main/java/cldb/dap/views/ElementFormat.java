package cldb.dap.views;

import cldb.frontend.types.ScalarType;
import java.lang.foreign.MemorySegment;

/** A way to read a buffer's bytes as elements, each with one or more numbers. */
sealed interface ElementFormat permits Numbers, ImageItems {
  int channels();

  long elementBytes();

  /** How many whole elements lie in so many bytes. */
  long count(long bytes);

  long offset(long index);

  ScalarType type(int channel);

  /** As a register holds them. */
  long bits(MemorySegment bytes, long index, int channel);

  String channelName(int channel);
}
