package cldb.frontend.check;

import cldb.frontend.index.Meaning;
import cldb.frontend.source.Span;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.types.StructType;
import cldb.frontend.types.VectorType;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Tells an editor's index what each name means. It does nothing in an ordinary build. */
final class Mentions {
  private final SourceChecker source;
  private @Nullable Editing editing;
  private @Nullable LexicalScope atCursor;

  Mentions(SourceChecker source) {
    this.source = source;
  }

  void serve(Editing editor) {
    editing = editor;
  }

  @Nullable LexicalScope scopeAtCursor() {
    return atCursor;
  }

  void beginDeclaration(ParserRuleContext syntax) {
    if (editing != null) {
      if (editing.isUnwanted().getAsBoolean()) {
        throw new CancellationException();
      }
      editing.index().beginDeclaration(Lexeme.span(syntax));
    }
  }

  /** A statement starts. The last one up to the cursor is the one that holds it. */
  void scope(LexicalScope scope, Token start) {
    Editing.Cursor cursor = editing == null ? null : editing.cursor();
    Span span = Lexeme.span(start);
    if (cursor != null && cursor.isIn(span) && span.start() <= cursor.offset()) {
      atCursor = scope;
    }
  }

  /** An identifier, with the meaning that it has by now. */
  void name(String name, Span span, boolean declares) {
    if (editing != null) {
      bound(source.symbols.binding(name, false), span, declares);
    }
  }

  void tag(@Nullable Token tag, boolean declares) {
    if (editing != null && tag != null) {
      bound(source.symbols.binding(tag.getText(), true), Lexeme.span(tag), declares);
    }
  }

  void function(FunctionDefinition function, Span span) {
    if (editing != null) {
      add(span, new Meaning.OfFunction(function), true);
    }
  }

  /** The name in a call, which is null if it has an error. */
  void callee(Token name, @Nullable Expr call) {
    if (editing == null) {
      return;
    }
    String text = name.getText();
    Span span = Lexeme.span(name);
    Symbols.Binding own = source.symbols.binding(text, false);
    if (call instanceof Expr.Call chosen && own != null) {
      add(span, new Meaning.OfFunction(chosen.function()), false);
    } else if (call instanceof Expr.BuiltinCall chosen && chosen.overload().name().equals(text)) {
      add(span, new Meaning.OfBuiltin(text, chosen.overload()), false);
    } else if (own != null) {
      bound(own, span, false);
    } else if (call != null || !source.builtins.overloads(text).isEmpty()) {
      add(span, new Meaning.OfBuiltin(text, null), false);
    }
  }

  void member(StructType owner, Token name, boolean declares) {
    if (editing != null) {
      add(Lexeme.span(name), new Meaning.OfMember(name.getText(), owner), declares);
    }
  }

  void swizzle(VectorType vector, Token name) {
    if (editing != null) {
      add(Lexeme.span(name), new Meaning.OfSwizzle(name.getText(), vector), false);
    }
  }

  void label(Token name, boolean declares) {
    if (editing != null) {
      Meaning label = new Meaning.OfLabel(name.getText(), source.frame.function);
      add(Lexeme.span(name), label, declares);
    }
  }

  private void bound(Symbols.@Nullable Binding binding, Span span, boolean declares) {
    if (binding != null) {
      add(span, Meaning.of(binding).getLast(), declares);
    }
  }

  private void add(Span span, Meaning meaning, boolean declares) {
    Objects.requireNonNull(editing)
        .index()
        .add(span, meaning, declares, !source.symbols.atFileScope());
  }
}
