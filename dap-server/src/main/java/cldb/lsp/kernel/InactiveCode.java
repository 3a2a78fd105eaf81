package cldb.lsp.kernel;

import cldb.frontend.source.Span;
import cldb.lsp.project.Project;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.FileProblem;
import cldb.lsp.text.Positions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;

/** The lines that conditionals leave out, in the two forms by which editors dim text. */
public final class InactiveCode {
  /** The only kind of token, for editors that cannot fade. */
  public static final String TOKEN_TYPE = "comment";

  private InactiveCode() {}

  /** Hints that are tagged as unnecessary. */
  public static List<FileProblem> asHints(SourceUnit unit, Path file) {
    return in(unit, file)
        .map(
            lines -> {
              Range range =
                  Positions.range(
                      lines.file(),
                      lines.start(),
                      lines.start() + lines.text().stripTrailing().length());
              Diagnostic hint =
                  new Diagnostic(
                      range,
                      "left out by the preprocessor",
                      DiagnosticSeverity.Hint,
                      "cldb",
                      "inactive");
              hint.setTags(List.of(DiagnosticTag.Unnecessary));
              return new FileProblem(file, hint, null);
            })
        .toList();
  }

  /** A token for each line. */
  public static SemanticTokens asTokens(Project project, Path file) {
    List<Integer> data = new ArrayList<>();
    int previous = 1;
    for (Span lines : project.unitOf(file).stream().flatMap(unit -> in(unit, file)).toList()) {
      for (int line = Math.max(lines.line(), data.isEmpty() ? 1 : previous + 1);
          line <= lines.file().lineAt(lines.end() - 1);
          line++) {
        int length = lines.file().lineText(line).length();
        if (length > 0) {
          data.addAll(List.of(line - previous, 0, length, 0, 0));
          previous = line;
        }
      }
    }
    return new SemanticTokens(data);
  }

  private static Stream<Span> in(SourceUnit unit, Path file) {
    return unit.analysis().index().excluded().stream()
        .filter(lines -> file.equals(lines.file().path().orElse(null)) && !lines.text().isBlank())
        .sorted(Comparator.comparingInt(Span::start));
  }
}
