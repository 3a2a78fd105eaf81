package cldb.debugger.program;

import cldb.debugger.DebugException;
import cldb.engine.Program;
import cldb.engine.bytecode.CompiledExpression;
import cldb.frontend.Compiler;
import cldb.frontend.InvalidExpressionException;
import cldb.frontend.tree.DebugExpression;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Compiles users' expressions, and keeps the latest, since watches come again at every step. */
public final class ExpressionCache {
  private static final int KEPT = 2048;

  private final Program program;
  private final SequencedMap<Key, Expression> latest = new LinkedHashMap<>();

  private record Key(CodePoint at, String text, boolean isCondition) {}

  ExpressionCache(Program program) {
    this.program = program;
  }

  public Expression value(String text, CodePoint at) {
    return compile(new Key(at, text, false), at);
  }

  /** An expression of type bool that changes nothing. */
  public CompiledExpression condition(String text, CodePoint at) {
    return compile(new Key(at, text, true), at).requirePure().code();
  }

  private synchronized Expression compile(Key key, CodePoint at) {
    Expression expression = latest.get(key);
    if (expression == null) {
      expression = new Expression(program, at.function(), check(key));
    }
    latest.putLast(key, expression);
    if (latest.size() > KEPT) {
      latest.pollFirstEntry();
    }
    return expression;
  }

  private static DebugExpression check(Key key) {
    try {
      return key.isCondition()
          ? Compiler.condition(key.text(), key.at().scope())
          : Compiler.expression(key.text(), key.at().scope());
    } catch (InvalidExpressionException e) {
      throw new DebugException(String.valueOf(e.getMessage()), e);
    }
  }
}
