package cldb.debugger;

import cldb.frontend.source.ExplainedFailure;

/** A request that cannot be met. The message is for the user, and debugging goes on. */
public final class DebugException extends ExplainedFailure {
  private static final long serialVersionUID = 1L;

  public DebugException(String message) {
    super(message);
  }

  public DebugException(String message, Throwable cause) {
    super(message, cause);
  }
}
