package cldb.lsp.text;

import cldb.frontend.source.Span;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.jspecify.annotations.Nullable;

/** A diagnostic in a file, and the edit that mends it, if one is known. */
public record FileProblem(Path file, Diagnostic diagnostic, @Nullable Fix fix) {
  private static final Pattern SUGGESTION = Pattern.compile("; did you mean '([^']+)'\\?$");

  /** A quick fix. */
  public record Fix(String title, TextEdit edit) {
    public static Fix replacing(Span wrong, String meant) {
      return new Fix("Change to '" + meant + "'", new TextEdit(Positions.range(wrong), meant));
    }
  }

  /** An error with no notes. */
  public static Diagnostic error(Range range, String message) {
    return new Diagnostic(range, message, DiagnosticSeverity.Error, "cldb");
  }

  /** What a message says was meant. */
  public static Optional<String> suggestionIn(String message) {
    return SUGGESTION.matcher(message).results().map(found -> found.group(1)).findFirst();
  }
}
