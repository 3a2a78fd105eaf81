package cldb.frontend.source;

import org.jspecify.annotations.Nullable;

/**
 * The root of the failures whose message is written for the user, in every module. Anything else
 * that reaches a request, a command or a host's call is a bug in cldb.
 */
public abstract class ExplainedFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  protected ExplainedFailure(String message) {
    super(message);
  }

  protected ExplainedFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public final String explanation() {
    return String.valueOf(getMessage());
  }
}
