package cldb.frontend.rules;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** Makes the checker's errors, by kind. */
public final class Errors {
  private Errors() {}

  public static Rejection type(String message, Span span) {
    return new Rejection("type", message, span);
  }

  public static Rejection declaration(String message, Span span) {
    return new Rejection("declaration", message, span);
  }

  public static Rejection syntax(String message, Span span) {
    return new Rejection("syntax", message, span);
  }

  public static Rejection unsupported(String message, Span span) {
    return new Rejection("unsupported", message, span);
  }

  public static Rejection redefinition(String what, Span span, @Nullable Span earlier) {
    Diagnostic error = Diagnostic.error("redefinition", what, span);
    return new Rejection(
        earlier == null ? error : error.withNote("the earlier one is here", earlier));
  }
}
