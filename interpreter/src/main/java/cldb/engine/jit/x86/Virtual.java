package cldb.engine.jit.x86;

import org.jspecify.annotations.Nullable;

/** A register of which there are as many as the code likes, until each gets its place. */
final class Virtual implements MachineOperand {
  static final int IN_FRAME = -1;

  /** Points to the {@link VectorFrame}. */
  static final Virtual FRAME = fixed(3);

  /** Points to the next entry of the undo log. */
  static final Virtual LOG = fixed(14);

  /** Counts down the work that is left before the code must return. */
  static final Virtual FUEL = fixed(15);

  final boolean isVector;
  final boolean isFixed;

  /** The processor's number for it. */
  int physical = IN_FRAME;

  /** Where in the frame it lies, if it has no register. */
  int home;

  // What the allocator finds out.
  boolean isNeeded;
  int start = -1;
  int end;
  double weight;
  @Nullable Virtual partner;

  Virtual(boolean isVector) {
    this(isVector, false);
  }

  private Virtual(boolean isVector, boolean isFixed) {
    this.isVector = isVector;
    this.isFixed = isFixed;
  }

  private static Virtual fixed(int physical) {
    Virtual register = new Virtual(false, true);
    register.physical = physical;
    return register;
  }
}
