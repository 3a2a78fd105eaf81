package cldb.debugger.motion;

/** Ends a motion of several searches when one of them was interrupted. */
final class Interruption extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Interruption() {
    super(null, null, false, false);
  }
}
