package cldb.debugger.motion;

/** Ends a motion of several searches when one of them was interrupted. */
final class MotionInterrupted extends RuntimeException {
  private static final long serialVersionUID = 1L;

  MotionInterrupted() {
    super(null, null, false, false);
  }
}
