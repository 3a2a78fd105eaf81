package cldb.frontend.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A message about a place in the source: a compile error, a warning or a run-time fault.
 *
 * @param kind one word for the class of problem, such as {@code syntax} or {@code out-of-bounds}
 * @param span the place, absent for a problem with the build options
 * @param notes other places that explain this one
 */
public record Diagnostic(
    Severity severity, String kind, String message, @Nullable Span span, List<Diagnostic> notes) {

  /** How much a diagnostic matters. */
  public enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  public static Diagnostic error(String kind, String message, @Nullable Span span) {
    return new Diagnostic(Severity.ERROR, kind, message, span, List.of());
  }

  public static Diagnostic warning(String kind, String message, @Nullable Span span) {
    return new Diagnostic(Severity.WARNING, kind, message, span, List.of());
  }

  /** This diagnostic with one more note. */
  public Diagnostic withNote(String note, @Nullable Span place) {
    List<Diagnostic> all = new ArrayList<>(notes);
    all.add(new Diagnostic(Severity.NOTE, "", note, place, List.of()));
    return new Diagnostic(severity, kind, message, span, List.copyOf(all));
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** The first line, {@code file:line:column: error: message [kind]}, with no line end. */
  public String headline() {
    return (span == null ? "" : span.heading() + ": ")
        + severity.name().toLowerCase(Locale.ROOT)
        + ": "
        + message
        + (kind.isEmpty() ? "" : " [" + kind + "]");
  }

  /** The headline, the source line with a caret, and the notes. Ends with a line end. */
  public String render() {
    StringBuilder out = new StringBuilder(headline()).append('\n');
    if (span != null) {
      out.append(Excerpt.of(span.asShown()));
    }
    for (Diagnostic note : notes) {
      out.append(note.render());
    }
    return out.toString();
  }
}
