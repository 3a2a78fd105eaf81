package cldb.frontend.source;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the diagnostics of one compilation. */
public final class DiagnosticSink {
  /** What becomes of warnings. */
  public enum Warnings {
    SHOWN,
    HIDDEN,
    ERRORS
  }

  /** Ends a compilation whose reason is already reported. */
  public static final class Stop extends RuntimeException {
    private Stop() {
      super(null, null, false, false);
    }
  }

  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Set<String> headlines = new HashSet<>();
  private Warnings warnings = Warnings.SHOWN;
  private int errorCount;
  private int warningCount;
  private boolean neverGivesUp;
  private boolean isSilent;

  public void treatWarningsAs(Warnings treatment) {
    warnings = treatment;
  }

  /** For an editor: neither many errors nor a missing header end the compilation. */
  public void neverGiveUp() {
    neverGivesUp = true;
  }

  /** Reports an error from which any number of others would follow, and so reports no more. */
  public void lastError(String kind, String message, @Nullable Span span) {
    Stop stop = fatal(kind, message, span);
    if (!neverGivesUp) {
      throw stop;
    }
    isSilent = true;
  }

  public void error(String kind, String message, @Nullable Span span) {
    report(Diagnostic.error(kind, message, span));
  }

  public void warn(String kind, String message, @Nullable Span span) {
    report(Diagnostic.warning(kind, message, span));
  }

  /** Reports an error after which nothing more can be said. The caller throws the result. */
  public Stop fatal(String kind, String message, @Nullable Span span) {
    add(Diagnostic.error(kind, message, span));
    return new Stop();
  }

  /** Reports that one of the {@link Limits} is passed. The caller throws the result. */
  public Stop overLimit(String what, long limit, @Nullable Span span) {
    return fatal("limit", Limits.message(what, limit), span);
  }

  /** Adds a diagnostic, and throws {@link Stop} once there are too many errors. */
  public void report(Diagnostic found) {
    if (found.isError()) {
      add(found);
    } else if (warnings == Warnings.ERRORS) {
      add(
          new Diagnostic(
              Diagnostic.Severity.ERROR,
              found.kind(),
              found.message(),
              found.span(),
              found.notes()));
    } else if (warnings == Warnings.SHOWN && warningCount < Limits.MESSAGES) {
      add(found);
    }
    if (errorCount >= Limits.MESSAGES) {
      lastError("limit", "stopping after " + Limits.MESSAGES + " errors", null);
    }
  }

  public boolean hasErrors() {
    return errorCount > 0;
  }

  public List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }

  private void add(Diagnostic found) {
    if (found.isError()) {
      errorCount++;
    }
    if (isSilent || !headlines.add(found.headline())) {
      return;
    }
    MacroOrigin macro = found.span() == null ? null : found.span().macro();
    diagnostics.add(
        macro == null
            ? found
            : found.withNote("expanded from macro '" + macro.name() + "'", macro.definition()));
    if (!found.isError()) {
      warningCount++;
    }
  }
}
