package cldb.engine.bytecode;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Scope;

/**
 * Marks where a statement begins: steps end here, and breakpoints stand here. It does nothing, and
 * keeps its identity through instrumentation.
 */
public final class Statement implements Instruction {
  private final Span span;
  private final Scope scope;
  private final Scope scopeAfter;

  public Statement(Span span, Scope scope) {
    this(span, scope, scope);
  }

  public Statement(Span span, Scope scope, Scope scopeAfter) {
    this.scopeAfter = scopeAfter;
    this.span = span;
    this.scope = scope;
  }

  public Span span() {
    return span;
  }

  /** The names that are visible just before the statement runs. */
  public Scope scope() {
    return scope;
  }

  /** The same, with the variable that the statement declares, if it does. */
  public Scope scopeAfter() {
    return scopeAfter;
  }
}
