package cldb.debugger;

/** A request that cannot be met. The message is for the user, and debugging goes on. */
public final class DebugException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DebugException(String message) {
    super(message);
  }

  public DebugException(String message, Throwable cause) {
    super(message, cause);
  }
}
