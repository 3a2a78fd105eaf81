package cldb.engine.jit.vector;

/** A region is beyond what vector code can do, and stays with scalar code. */
public final class Unvectorizable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Unvectorizable(String reason) {
    super(reason, null, false, false);
  }
}
