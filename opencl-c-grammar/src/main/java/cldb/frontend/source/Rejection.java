package cldb.frontend.source;

import org.jspecify.annotations.Nullable;

/** Abandons one directive, statement or declaration. Whoever catches it reports it and goes on. */
public final class Rejection extends RuntimeException {
  private final @Nullable Diagnostic error;

  public Rejection(String kind, String message, Span span) {
    this(Diagnostic.error(kind, message, span));
  }

  public Rejection(@Nullable Diagnostic error) {
    super(null, null, false, false);
    this.error = error;
  }

  /** The construct fails because of an error that was reported before. */
  public static Rejection alreadyReported() {
    return new Rejection(null);
  }

  /** One of the {@link Limits} is passed. */
  public static Rejection overLimit(String what, long limit, Span span) {
    return new Rejection("limit", Limits.message(what, limit), span);
  }

  public void reportTo(DiagnosticSink reporter) {
    if (error != null) {
      reporter.report(error);
    }
  }
}
