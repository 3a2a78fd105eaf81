package cldb.frontend.link;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Walks the calls between functions, once each, to find recursion and missing bodies. */
final class CallGraph {
  private record Result(@Nullable Diagnostic missing, int height) {}

  private final Map<FunctionDefinition, SideEffects> defined;
  private final DiagnosticSink reporter;
  private final Map<FunctionDefinition, Result> finished = new HashMap<>();
  private final Set<FunctionDefinition> path = new LinkedHashSet<>();

  CallGraph(Map<FunctionDefinition, SideEffects> defined, DiagnosticSink reporter) {
    this.defined = defined;
    this.reporter = reporter;
  }

  static Diagnostic neverDefined(FunctionDefinition function, Span call) {
    return Diagnostic.error(
        "link", "function '" + function + "' is declared but never defined", call);
  }

  /** The error for a function with no body that {@code function} can reach. Reports recursion. */
  @Nullable Diagnostic missingCallee(FunctionDefinition function) {
    return visit(function, function.span()).missing;
  }

  private Result visit(FunctionDefinition function, Span call) {
    Result known = finished.get(function);
    SideEffects effects = defined.get(function);
    if (known != null || effects == null) {
      return known != null ? known : new Result(neverDefined(function, call), 0);
    }
    if (!path.add(function)) {
      String cycle =
          path.stream()
              .dropWhile(step -> step != function)
              .map(FunctionDefinition::name)
              .collect(Collectors.joining(" -> "));
      reporter.error(
          "unsupported", "OpenCL C does not allow recursion: " + cycle + " -> " + function, call);
      return new Result(null, 0);
    }
    limitDepth(path.size(), call);
    Diagnostic missing = null;
    int height = 0;
    for (Map.Entry<FunctionDefinition, Span> next : effects.calls().entrySet()) {
      Result result = visit(next.getKey(), next.getValue());
      missing = missing == null ? result.missing : missing;
      height = Math.max(height, result.height + 1);
    }
    limitDepth(height, call);
    path.remove(function);
    Result result = new Result(missing, height);
    finished.put(function, result);
    return result;
  }

  private void limitDepth(int depth, Span call) {
    if (depth > Limits.NESTING) {
      throw reporter.overLimit("the depth of calls", Limits.NESTING, call);
    }
  }
}
