package cldb.engine.replay;

import cldb.engine.fault.CheckKind;

/** Takes the values of {@link Execution#sample}, in the launch's order. Ids have no offset. */
public interface Sampler {
  /** One visit of a work-item to the statement, with the bits of the value's first lane. */
  void visit(long x, long y, long z, long bits);

  /** A fault of a work-item anywhere in the kernel, or a failure of the sampled expression. */
  void fault(long x, long y, long z);
}
