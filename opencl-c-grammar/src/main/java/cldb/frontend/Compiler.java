package cldb.frontend;

import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.check.DebugExpressionChecker;
import cldb.frontend.check.Editing;
import cldb.frontend.index.Surroundings;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Scope;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Compiles OpenCL C. Bad input gives diagnostics, never an exception. Safe for many threads. */
public final class Compiler {
  private final BuiltinLibrary builtins;

  public Compiler(BuiltinLibrary builtins) {
    this.builtins = builtins;
  }

  /** Compiles one source to a program that can run. */
  public Compilation build(CompileRequest request) {
    return link(List.of(request));
  }

  /** Compiles sources together to a program that can run. */
  public Compilation link(List<CompileRequest> requests) {
    return DeepStack.call(() -> new ProgramBuild(builtins, requests).run(true));
  }

  /** Compiles to an object or a library, which may use functions and variables that it lacks. */
  public Compilation compile(List<CompileRequest> requests) {
    return DeepStack.call(() -> new ProgramBuild(builtins, requests).run(false));
  }

  /** Checks a source for an editor. */
  public Analysis analyze(CompileRequest request, Editing editing) {
    return DeepStack.call(() -> new ProgramBuild(builtins, List.of(request)).analyze(editing));
  }

  /**
   * Looks around a cursor, in a file that ends with the cursor's statement. This is much quicker
   * than {@link #analyze}, since it passes over the statements of every other function.
   */
  public <T> Optional<T> lookAround(
      CompileRequest request,
      Editing editing,
      Editing.Cursor cursor,
      BiFunction<Surroundings, Analysis, T> question) {
    return DeepStack.call(
        () -> {
          ProgramBuild build = new ProgramBuild(builtins, List.of(request));
          Analysis analysis = build.analyze(editing.around(cursor));
          return build.surroundings().map(around -> question.apply(around, analysis));
        });
  }

  /** Compiles a watch or console expression with the names and macros of {@code scope}. */
  public static DebugExpression expression(String text, Scope scope)
      throws InvalidExpressionException {
    return debugExpression(text, scope, false);
  }

  /** As {@link #expression}, with the value converted to {@code bool}. */
  public static DebugExpression condition(String text, Scope scope)
      throws InvalidExpressionException {
    return debugExpression(text, scope, true);
  }

  private static DebugExpression debugExpression(String text, Scope scope, boolean asCondition)
      throws InvalidExpressionException {
    DiagnosticSink reporter = new DiagnosticSink();
    reporter.treatWarningsAs(DiagnosticSink.Warnings.HIDDEN);
    Optional<DebugExpression> result =
        DeepStack.call(
            () -> {
              try {
                return Optional.ofNullable(
                    DebugExpressionChecker.check(text, scope, asCondition, reporter));
              } catch (DiagnosticSink.Stop stop) {
                return Optional.empty();
              }
            });
    if (reporter.hasErrors()) {
      throw new InvalidExpressionException(reporter.diagnostics().getFirst());
    }
    return result.orElseThrow();
  }
}
