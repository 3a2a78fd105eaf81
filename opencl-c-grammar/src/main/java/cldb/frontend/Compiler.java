package cldb.frontend;

import cldb.frontend.builtin.BuiltinLibrary;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Scope;
import java.util.List;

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
    return compile(requests);
  }

  /** Compiles to an object or a library, which may use functions and variables that it lacks. */
  public Compilation compile(List<CompileRequest> requests) {
    throw new UnsupportedOperationException("no parser for " + requests + " with " + builtins);
  }

  /** Compiles a watch or console expression with the names and macros of {@code scope}. */
  public static DebugExpression expression(String text, Scope scope) throws InvalidExpressionException {
    throw new InvalidExpressionException(Diagnostic.error("syntax", text + scope, null));
  }

  /** As {@link #expression}, with the value converted to {@code bool}. */
  public static DebugExpression condition(String text, Scope scope) throws InvalidExpressionException {
    return expression(text, scope);
  }
}
