package cldb.engine.replay;

/** Takes the values of {@link Execution#sample}, in the launch's order. Ids have no offset. */
public interface SampleSink {
  /** A work-item comes to the mark with this index. Tells whether the value there is wanted. */
  boolean reaches(long x, long y, long z, int mark);

  /** A value that is wanted, as the bits of its first component. */
  void visit(long x, long y, long z, long bits);

  /** A fault of a work-item anywhere in the kernel, or a failure of a value that is wanted. */
  void fault(long x, long y, long z);
}
