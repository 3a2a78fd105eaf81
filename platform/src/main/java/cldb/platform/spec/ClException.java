package cldb.platform.spec;

import cldb.frontend.source.ExplainedFailure;
import cldb.platform.executor.DeviceException;
import cldb.platform.report.InternalErrors;
import cldb.platform.wire.BadPointerException;
import cldb.platform.wire.HostGoneException;
import java.util.concurrent.CancellationException;

/** The failure of an API call or a command. Its message explains it to the user. */
public final class ClException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whose fault it is. */
  public enum Blame {
    /** The answer to a probe, or a failure that has been reported before: the user is not told. */
    NOBODY,
    HOST,
    CLDB
  }

  private final ErrorCode error;
  private final Blame blame;

  ClException(ErrorCode error, String explanation, Blame blame) {
    super(explanation, null, false, false);
    this.error = error;
    this.blame = blame;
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
      case ExplainedFailure _ -> ErrorCode.OUT_OF_RESOURCES.because(message);
      case HostGoneException _, CancellationException _ -> ErrorCode.OUT_OF_RESOURCES.quietly();
      default ->
          new ClException(
              ErrorCode.OUT_OF_RESOURCES, InternalErrors.describe(doing, failure), Blame.CLDB);
    };
  }

  /** What the host is told. */
  public ErrorCode error() {
    return error;
  }

  /** Whose fault it is. */
  public Blame blame() {
    return blame;
  }

  /** The same failure, with some words before its explanation. */
  public ClException after(String words) {
    return new ClException(error, words + explanation(), blame);
  }

  /** The cause, in plain words. */
  public String explanation() {
    return String.valueOf(getMessage());
  }
}
