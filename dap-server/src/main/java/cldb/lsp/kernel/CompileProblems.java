package cldb.lsp.kernel;

import cldb.frontend.index.SourceIndex;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.lsp.project.Documents;
import cldb.lsp.project.SourceUnit;
import cldb.lsp.text.FileProblem;
import cldb.lsp.text.Positions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.jspecify.annotations.Nullable;

/** The compiler's diagnostics, as an editor shows them. */
public final class CompileProblems {
  private CompileProblems() {}

  /** Those of the source and of its headers. An error in a header is also shown at its include. */
  public static List<FileProblem> of(SourceUnit unit, Documents documents) {
    List<FileProblem> problems = new ArrayList<>();
    Set<SourceFile> pointedOut = new HashSet<>();
    Span start = new Span(unit.analysis().files().getFirst(), 0, 0);
    for (Diagnostic found : unit.analysis().diagnostics()) {
      Span span = found.span();
      if (span == null || span.file().path().isEmpty()) {
        // Hosts pass other vendors' options on purpose.
        if (found.isError()) {
          String origin =
              found.kind().equals("limit")
                  ? ""
                  : " (in the build options from " + unit.build().origin() + ")";
          problems.add(
              problem(
                  Diagnostic.error(found.kind(), found.message() + origin, start),
                  start,
                  documents));
        }
        continue;
      }
      problems.add(problem(found, span, documents));
      for (SourceFile file = span.file(); found.isError() && pointedOut.add(file); ) {
        Span include = includeOf(file, unit);
        if (include != null) {
          String message =
              "in " + span.file().name() + ", line " + span.line() + ": " + found.message();
          Diagnostic relayed =
              Diagnostic.error("include", message, include).withNote("the error is here", span);
          problems.add(problem(relayed, include, documents));
          file = include.file();
        }
      }
    }
    return problems;
  }

  private static @Nullable Span includeOf(SourceFile header, SourceUnit unit) {
    return unit.analysis().index().includes().stream()
        .filter(include -> include.header() == header && include.span().file().path().isPresent())
        .map(SourceIndex.Include::span)
        .findFirst()
        .orElse(null);
  }

  private static FileProblem problem(Diagnostic found, Span span, Documents documents) {
    StringBuilder message = new StringBuilder(found.message());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Diagnostic note : found.notes()) {
      Optional.ofNullable(note.span())
          .flatMap(documents::locationOf)
          .ifPresentOrElse(
              place -> related.add(new DiagnosticRelatedInformation(place, note.message())),
              () -> message.append('\n').append(note.message()));
    }
    var shown =
        new org.eclipse.lsp4j.Diagnostic(
            Positions.range(span),
            message.toString(),
            found.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
            "cldb",
            found.kind());
    shown.setRelatedInformation(related.isEmpty() ? null : related);
    FileProblem.Fix fix =
        found.kind().equals("include") ? null : QuickFixes.of(found.message(), span).orElse(null);
    return new FileProblem(span.file().path().orElseThrow(), shown, fix);
  }
}
