package cldb.frontend.source;

import org.jspecify.annotations.Nullable;

/** Abandons one directive, statement or declaration. Whoever catches it reports it and goes on. */
public final class Rejection extends RuntimeException {
  private final @Nullable Diagnostic error;

  public Rejection(String kind, String message, Span span) {
    this(Diagnostic.error(kind, message, span));
  }

  /** With no error, the construct fails because of one that was reported before. */
  public Rejection(@Nullable Diagnostic error) {
    super(null, null, false, false);
    this.error = error;
  }

  public void reportTo(Reporter reporter) {
    if (error != null) {
      reporter.report(error);
    }
  }
}
