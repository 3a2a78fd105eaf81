package cldb.frontend.check;

import cldb.frontend.index.Meaning;
import cldb.frontend.index.Surroundings;
import cldb.frontend.preprocess.MacroTable;
import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.SourceFile;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers an editor by putting the checker back in a statement's scope, or else the file's. */
record CursorScope(SourceChecker source, @Nullable LexicalScope scope) implements Surroundings {
  @Override
  public boolean isInFunction() {
    return scope != null;
  }

  @Override
  public List<Meaning> visible() {
    List<Meaning> meanings = new ArrayList<>();
    source.macros.definitionsAt(epoch()).forEach(macro -> meanings.add(new Meaning.OfMacro(macro)));
    DebugExpressionChecker.enter(source, newest());
    source.symbols.visible().forEach(binding -> meanings.addAll(Meaning.of(binding)));
    DebugExpressionChecker.leave(source);
    return meanings;
  }

  @Override
  public Optional<Type> typeOf(String expression) {
    return scope == null ? Optional.empty() : typeOf(expression, scope);
  }

  private Optional<Type> typeOf(String expression, LexicalScope at) {
    DiagnosticSink reporter = new DiagnosticSink();
    source.beginExpression(at.function(), reporter);
    Preprocessor preprocessor =
        Preprocessor.ofExpression(SourceFile.of("", expression), source.macros, epoch(), reporter);
    DebugExpressionChecker.enter(source, newest());
    try {
      return Optional.ofNullable(source.parser(preprocessor).expression())
          .map(syntax -> source.expressions.unevaluated(() -> source.expressions.check(syntax)))
          .map(Expr::type);
    } catch (Rejection | DiagnosticSink.Stop _) {
      return Optional.empty();
    } finally {
      preprocessor.close();
      DebugExpressionChecker.leave(source);
    }
  }

  private int epoch() {
    return scope == null ? MacroTable.LATEST : scope.epoch();
  }

  private Symbols.@Nullable Binding newest() {
    return scope == null ? null : scope.newest();
  }
}
