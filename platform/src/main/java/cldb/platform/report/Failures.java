package cldb.platform.report;

import cldb.frontend.source.ExplainedFailure;

/**
 * The one way from a failure to what the user is told. Every boundary catches all, and asks here.
 */
public final class Failures {
  private Failures() {}

  /**
   * A failure's own explanation, or else a line that names the log of an internal error.
   *
   * @param doing what cldb was doing, such as {@code "running kernel 'blur'"}
   */
  public static String explain(String doing, Throwable failure) {
    return failure instanceof ExplainedFailure known
        ? known.explanation()
        : InternalErrors.describe(doing, failure);
  }
}
