package cldb.platform.spec;

import cldb.engine.memory.ResourceException;
import cldb.platform.executor.DeviceException;
import cldb.platform.report.InternalErrors;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.HostGoneException;
import java.util.concurrent.CancellationException;

/** The failure of an API call or a command. Its message explains it to the user. */
public final class ClException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode error;
  private final boolean problem;

  ClException(ErrorCode error, String explanation, boolean problem) {
    super(explanation, null, false, false);
    this.error = error;
    this.problem = problem;
  }

  /**
   * What any failure means to the host.
   *
   * @param doing for the message of an internal error, such as {@code "serving clFinish"}
   */
  public static ClException from(Throwable failure, String doing) {
    String message = String.valueOf(failure.getMessage());
    return switch (failure) {
      case ClException known -> known;
      case BadPointerException _ -> ErrorCode.INVALID_VALUE.because(message);
      case DeviceException refusal -> ErrorCode.of(refusal.code()).because(message);
      case ResourceException _ -> ErrorCode.OUT_OF_RESOURCES.because(message);
      case HostGoneException _, CancellationException _ -> ErrorCode.OUT_OF_RESOURCES.quietly();
      default -> ErrorCode.OUT_OF_RESOURCES.because(InternalErrors.describe(doing, failure));
    };
  }

  /** What the host is told. */
  public ErrorCode error() {
    return error;
  }

  /** Whether the user is told. */
  public boolean isProblem() {
    return problem;
  }

  /** The cause, in plain words. */
  public String explanation() {
    return String.valueOf(getMessage());
  }
}
