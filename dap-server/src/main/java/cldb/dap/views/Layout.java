package cldb.dap.views;

import java.lang.foreign.MemorySegment;

/** A way to read a buffer's bytes as elements, each with one or more numbers. */
sealed interface Layout permits Numbers, Pixels {
  int channels();

  int elementBytes();

  /** How many whole elements lie in so many bytes. */
  long count(long bytes);

  long offset(long index);

  double value(MemorySegment bytes, long index, int channel);

  /** The value with all its digits, which a double cannot hold for a {@code long}. */
  String text(MemorySegment bytes, long index, int channel);

  String channelName(int channel);
}
