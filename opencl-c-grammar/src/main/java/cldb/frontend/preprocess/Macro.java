package cldb.frontend.preprocess;

import cldb.frontend.source.Limits;
import cldb.frontend.source.MacroOrigin;
import cldb.frontend.source.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code #define}. */
final class Macro {
  static final String KIND = "preprocessor";

  private static final String OPTIONAL = "__VA_OPT__";

  /** Null for a macro without a parameter list. A variadic one's last takes the rest. */
  final @Nullable List<String> parameters;

  final boolean variadic;
  final List<Token> body;

  /** For each token of the body, the parameter that it names, or -1. */
  final int[] parameterAt;

  final boolean pastes;

  /** Null for a predefined macro. */
  final @Nullable MacroOrigin origin;

  /** For a macro that uses {@code __VA_OPT__}, its form when the variable arguments are empty. */
  final @Nullable Macro withoutOptional;

  /** True while the macro's own expansion is being read. */
  boolean expanding;

  private @Nullable MacroDefinition shown;

  private Macro(
      @Nullable List<String> parameters,
      boolean variadic,
      List<Token> body,
      @Nullable MacroOrigin origin,
      @Nullable Macro withoutOptional) {
    this.withoutOptional = withoutOptional;
    this.parameters = parameters;
    this.variadic = variadic;
    this.body = body;
    this.origin = origin;
    parameterAt = new int[body.size()];
    boolean anyPaste = false;
    for (int i = 0; i < parameterAt.length; i++) {
      parameterAt[i] = parameters == null ? -1 : parameters.indexOf(body.get(i).text);
      anyPaste |= body.get(i).is("##");
    }
    pastes = anyPaste;
  }

  /** Reads what follows the name in a {@code #define}. */
  static Macro parse(@Nullable MacroOrigin origin, List<Token> rest, Lexer lexer) {
    List<String> parameters = null;
    boolean variadic = false;
    int at = 0;
    if (!rest.isEmpty() && rest.getFirst().is('(') && !rest.getFirst().has(Token.SPACE_BEFORE)) {
      parameters = new ArrayList<>();
      at = readParameters(rest, parameters, lexer);
      variadic = rest.get(at - 2).is("...");
    }

    List<Token> body = new ArrayList<>(rest.subList(at, rest.size()));
    Macro shorter = null;
    if (variadic && body.stream().anyMatch(token -> token.is(OPTIONAL))) {
      shorter = new Macro(parameters, true, resolveOptional(body, false, lexer), origin, null);
      shorter.checkOperators(lexer);
      body = resolveOptional(body, true, lexer);
    }
    Macro macro = new Macro(parameters, variadic, body, origin, shorter);
    macro.checkOperators(lexer);
    return macro;
  }

  MacroDefinition definition(String name) {
    if (shown == null) {
      List<String> written = parameters == null ? null : new ArrayList<>(parameters);
      if (written != null && variadic) {
        written.add(written.removeLast().replace("__VA_ARGS__", "") + "...");
      }
      shown =
          new MacroDefinition(
              name, written, Token.spell(body), origin == null ? null : origin.definition());
    }
    return shown;
  }

  /** Whether defining one after the other is no change. */
  boolean sameAs(Macro other) {
    return Objects.equals(parameters, other.parameters)
        && Token.spell(body).equals(Token.spell(other.body));
  }

  /** Replaces each {@code __VA_OPT__(...)} by its contents, or by an end token for no text. */
  private static List<Token> resolveOptional(List<Token> body, boolean keep, Lexer lexer) {
    List<Token> result = new ArrayList<>();
    for (int at = 0; at < body.size(); at++) {
      Token token = body.get(at);
      if (!token.is(OPTIONAL)) {
        result.add(token);
        continue;
      }
      int start = at + 2;
      int open = 0;
      do {
        if (++at == body.size() || (open == 0 && !body.get(at).is('('))) {
          throw new Rejection(
              KIND, "'" + OPTIONAL + "' takes text in parentheses", lexer.span(token));
        }
        open += body.get(at).is('(') ? 1 : body.get(at).is(')') ? -1 : 0;
      } while (open > 0);
      result.addAll(keep && start < at ? body.subList(start, at) : List.of(Token.END));
    }
    return result;
  }

  /** Returns the index after the closing parenthesis. */
  private static int readParameters(List<Token> tokens, List<String> parameters, Lexer lexer) {
    if (tokenAt(tokens, 1, lexer).is(')')) {
      return 2;
    }
    for (int at = 1; ; at++) {
      Token token = tokenAt(tokens, at, lexer);
      if (token.is("...")) {
        parameters.add("__VA_ARGS__");
      } else if (token.kind != Token.Kind.IDENTIFIER || parameters.contains(token.text)) {
        throw new Rejection(KIND, "expected the name of a new macro parameter", lexer.span(token));
      } else {
        if (parameters.size() == Limits.MACRO_PARAMETERS) {
          throw Rejection.overLimit(
              "the number of this macro's parameters", Limits.MACRO_PARAMETERS, lexer.span(token));
        }
        parameters.add(token.text);
        at += tokenAt(tokens, at + 1, lexer).is("...") ? 1 : 0;
      }
      boolean last = tokens.get(at).is("...");
      Token separator = tokenAt(tokens, ++at, lexer);
      if (separator.is(')')) {
        return at + 1;
      }
      if (last || !separator.is(',')) {
        throw new Rejection(
            KIND, "expected ')' after the macro's parameters", lexer.span(separator));
      }
    }
  }

  private static Token tokenAt(List<Token> tokens, int at, Lexer lexer) {
    if (at >= tokens.size()) {
      throw new Rejection(
          KIND, "expected ')' after the macro's parameters", lexer.span(tokens.getLast()));
    }
    return tokens.get(at);
  }

  private void checkOperators(Lexer lexer) {
    for (int i = 0; i < body.size(); i++) {
      Token token = body.get(i);
      boolean last = i == body.size() - 1;
      if (token.is("##") && (i == 0 || last)) {
        throw new Rejection(KIND, "'##' cannot begin or end a macro", lexer.span(token));
      }
      if (token.is('#') && parameters != null && (last || parameterAt[i + 1] < 0)) {
        throw new Rejection(KIND, "'#' must be followed by a macro parameter", lexer.span(token));
      }
    }
  }
}
