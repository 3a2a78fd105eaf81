package cldb.dap.views;

/** A row of things that can be drawn: work-items, or the elements of a buffer. */
interface Items {
  long count();

  int channels();

  double value(long index, int channel);

  Mark mark(long index);
}
