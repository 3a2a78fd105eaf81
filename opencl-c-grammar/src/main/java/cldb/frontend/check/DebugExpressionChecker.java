package cldb.frontend.check;

import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.SourceFile;
import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.OpenClParser.ExpressionsContext;
import cldb.frontend.tree.DebugExpression;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Scope;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles a debugger's expressions, by putting a source's checker back in a statement's scope. */
public final class DebugExpressionChecker {
  private DebugExpressionChecker() {}

  /** The expression, or null after an error has been reported. */
  public static @Nullable DebugExpression check(
      String text, Scope scope, boolean asCondition, DiagnosticSink reporter) {
    LexicalScope at = (LexicalScope) scope;
    SourceChecker source = at.source();
    synchronized (source) {
      source.beginExpression(at.function(), reporter);
      Preprocessor preprocessor =
          Preprocessor.ofExpression(
              SourceFile.of("<expression>", text), source.macros, at.epoch(), reporter);
      enter(source, at.newest());
      try {
        ExpressionsContext syntax = source.parser(preprocessor).expression();
        return syntax == null || reporter.hasErrors() ? null : check(source, syntax, asCondition);
      } catch (Rejection rejection) {
        rejection.reportTo(reporter);
        return null;
      } finally {
        preprocessor.close();
        leave(source);
      }
    }
  }

  static Set<String> namesIn(LexicalScope at) {
    SourceChecker source = at.source();
    synchronized (source) {
      enter(source, at.newest());
      Set<String> names = source.symbols.names(Symbol.class);
      names.addAll(source.macros.namesAt(at.epoch()));
      leave(source);
      return names;
    }
  }

  private static DebugExpression check(
      SourceChecker source, ExpressionsContext syntax, boolean asCondition) {
    Expr value = source.expressions.check(syntax);
    if (asCondition) {
      value = source.conversions.condition(value);
    }
    CheckedBody frame = source.frame;
    boolean changesState = source.linker.changesState(frame.effects);
    return new DebugExpression(value, List.copyOf(frame.variables), changesState);
  }

  static void enter(SourceChecker source, Symbols.@Nullable Binding newest) {
    source.symbols.open();
    source.typeNames.openScope();
    for (Symbols.Binding binding : Symbols.Binding.chain(newest)) {
      source.symbols.bind(binding.name, binding.isTag, binding.symbol, binding.span);
      if (!binding.isTag) {
        source.typeNames.declare(binding.name, binding.symbol instanceof Symbol.TypeName);
      }
    }
  }

  static void leave(SourceChecker source) {
    source.typeNames.closeScope();
    source.symbols.close();
  }
}
