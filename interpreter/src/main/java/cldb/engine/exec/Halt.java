package cldb.engine.exec;

/** Unwinds a running work-group. Whoever throws it keeps the reason. */
public final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Halt() {
    super(null, null, false, false);
  }
}
