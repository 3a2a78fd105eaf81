package cldb.frontend.preprocess;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts arguments into a macro's body, and applies {@code #} and {@code ##}. */
final class Substitution {
  private final Expander expander;
  private final NameTable names;
  private final DiagnosticSink reporter;

  Substitution(Expander expander, NameTable names, DiagnosticSink reporter) {
    this.expander = expander;
    this.names = names;
    this.reporter = reporter;
  }

  List<Token> apply(Macro macro, List<List<Token>> arguments) {
    boolean leavesOut =
        macro.withoutOptional != null && expander.expandAlone(arguments.getLast()).isEmpty();
    return substitute(leavesOut ? Objects.requireNonNull(macro.withoutOptional) : macro, arguments);
  }

  private List<Token> substitute(Macro macro, List<List<Token>> arguments) {
    List<Token> body = macro.body;
    List<Token> result = new ArrayList<>(body.size());
    List<@Nullable List<Token>> expanded =
        new ArrayList<>(Collections.nCopies(arguments.size(), null));
    // Where the operand on the left of the next ## begins; it is empty if that is the end.
    int leftStart = 0;
    boolean pasting = false;
    for (int i = 0; i < body.size(); i++) {
      Token token = body.get(i);
      if (macro.pastes && !pasting && token.is("##")) {
        pasting = true;
        continue;
      }
      int start = result.size();
      int parameter = macro.parameterAt[i];
      if (macro.parameters != null && token.is('#')) {
        result.add(stringize(arguments.get(macro.parameterAt[++i])).spacedLike(token));
      } else if (parameter < 0) {
        if (token.kind != Token.Kind.END) {
          result.add(token);
        }
      } else if (pasting || (macro.pastes && i + 1 < body.size() && body.get(i + 1).is("##"))) {
        append(arguments.get(parameter), token, result);
      } else {
        List<Token> argument = expanded.get(parameter);
        if (argument == null) {
          argument = expander.expandAlone(arguments.get(parameter));
          expanded.set(parameter, argument);
        }
        append(argument, token, result);
      }
      if (!pasting) {
        leftStart = start;
      } else if (start > leftStart) {
        join(result, start, macro.variadic && parameter == arguments.size() - 1);
      }
      pasting = false;
    }
    return result;
  }

  private void append(List<Token> argument, Token parameter, List<Token> result) {
    for (int i = 0; i < argument.size(); i++) {
      result.add(i == 0 ? argument.get(i).spacedLike(parameter) : argument.get(i));
    }
    expander.limitSize(result);
  }

  /**
   * Pastes the token before {@code at} to the one there. GNU's {@code , ## __VA_ARGS__} does not.
   */
  private void join(List<Token> result, int at, boolean variableArguments) {
    boolean nothingFollows = at == result.size();
    if (variableArguments && result.get(at - 1).is(',')) {
      if (nothingFollows) {
        result.removeLast();
      }
    } else if (!nothingFollows) {
      Token left = result.get(at - 1);
      String text = left.text + result.get(at).text;
      expander.spend(text.length());
      Token pasted = lexOne(text);
      if (pasted == null) {
        reporter.error(
            Macro.KIND, "pasting makes '" + text + "', which is not one token", expander.use());
      } else {
        result.set(at - 1, pasted.spacedLike(left));
        result.remove(at);
      }
    }
  }

  private @Nullable Token lexOne(String text) {
    if (text.startsWith("/*") || text.startsWith("//")) {
      return null;
    }
    Token token = new Lexer(SourceFile.of("<paste>", text), names, reporter).next();
    return token.end == text.length() ? token : null;
  }

  private Token stringize(List<Token> argument) {
    StringBuilder text = new StringBuilder("\"");
    for (Token token : argument) {
      boolean literal = token.kind == Token.Kind.STRING || token.kind == Token.Kind.CHARACTER;
      expander.spend(token.text.length());
      text.append(token.has(Token.SPACE_BEFORE) && text.length() > 1 ? " " : "");
      text.append(literal ? Token.escape(token.text) : token.text);
    }
    return new Token(Token.Kind.STRING, text.append('"').toString(), null, 0, null, 0, 0);
  }
}
