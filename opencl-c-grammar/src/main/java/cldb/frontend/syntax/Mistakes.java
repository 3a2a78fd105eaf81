package cldb.frontend.syntax;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.Span;
import cldb.frontend.syntax.OpenClParser.EnumeratorListContext;
import cldb.frontend.syntax.OpenClParser.ExternalDeclarationContext;
import cldb.frontend.syntax.OpenClParser.MemberListContext;
import cldb.frontend.syntax.OpenClParser.ParameterListContext;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;

/** Knows the usual mistakes by the tokens around a syntax error, and names their cause. */
final class Mistakes {
  /**
   * One mistake.
   *
   * @param subject what it is about, which is worth only one message however often it comes
   */
  record Found(Diagnostic error, String subject) {}

  private static final String ENQUEUING = "enqueuing from the device";
  private static final Map<String, String> ABSENT_TYPES =
      Map.of(
          "queue_t",
          ENQUEUING,
          "ndrange_t",
          ENQUEUING,
          "clk_event_t",
          ENQUEUING,
          "reserve_id_t",
          "pipes",
          "__label__",
          "local labels");
  private static final Set<String> UNICODE_PREFIXES = Set.of("u", "U", "u8");
  private static final Set<String> BEFORE_BLOCKS = Set.of("=", "(", ",", "return");
  private static final Set<String> STATEMENT_WORDS =
      Set.of("if", "else", "for", "while", "do", "switch", "return", "break", "continue", "goto");
  private static final Set<String> AFTER_VARIABLES =
      Set.of("[", ".", "->", "=", "+=", "-=", "*=", "/=", "++", "--");

  /** The subject of all that is left over from a function that was closed too early. */
  private static final String LEFTOVERS = "}";

  private final Tokens tokens;
  private final Function<String, String> suggestType;

  Mistakes(Tokens tokens, Function<String, String> suggestType) {
    this.tokens = tokens;
    this.suggestType = suggestType;
  }

  /** The mistake that stopped {@code rule} at a token, if it is a known one. */
  Optional<Found> at(int index, RuleContext rule) {
    return leftover(index, rule)
        .or(() -> unicodeLiteral(index))
        .or(() -> keywordAsName(index))
        .or(() -> unknownType(index, rule).map(this::describeType));
  }

  /** The caret that begins an operand, between the last semicolon and an error. */
  Optional<Token> blockLiteral(int index) {
    for (int i = index - 1; i > 0 && !text(i).equals(";"); i--) {
      if (text(i).equals("^") && BEFORE_BLOCKS.contains(text(i - 1))) {
        return Optional.of(tokens.get(i));
      }
    }
    return Optional.empty();
  }

  private Optional<Found> leftover(int index, RuleContext rule) {
    if (!(rule instanceof ExternalDeclarationContext)) {
      return Optional.empty();
    }
    String message;
    if (text(index).equals("}")) {
      message = "expected a declaration before '}'";
    } else if (STATEMENT_WORDS.contains(text(index))
        || (isIdentifier(index) && AFTER_VARIABLES.contains(text(index + 1)))) {
      message = "this statement is outside every function; is there a '}' too many before it?";
    } else if (isIdentifier(index) && text(index + 1).equals("(")) {
      message = "'" + text(index) + "' needs a result type, or else a function around its call";
    } else {
      return Optional.empty();
    }
    return Optional.of(new Found(Diagnostic.error("syntax", message, span(index)), LEFTOVERS));
  }

  private Optional<Found> unicodeLiteral(int index) {
    int type = tokens.get(index).getType();
    return (type == OpenClParser.STRING || type == OpenClParser.CHARACTER)
            && UNICODE_PREFIXES.contains(text(index - 1))
        ? found(
            "unsupported",
            "OpenCL C has no literals that begin with '" + text(index - 1) + "'",
            index - 1)
        : Optional.empty();
  }

  /** As in {@code int half = n / 2} and {@code kernel[i]}. */
  private Optional<Found> keywordAsName(int index) {
    int at = Keywords.isNameInC(text(index)) ? index : index - 1;
    Lexeme next = tokens.get(at + 1);
    boolean beforeOperator = next.isPunctuator() && !next.getText().equals("(");
    return Keywords.isNameInC(text(at)) && !tokens.get(at).isName() && beforeOperator
        ? found("syntax", "'" + text(at) + "' is a keyword of OpenCL C, and cannot be a name", at)
        : Optional.empty();
  }

  /** The index of the identifier at or before an error that stands where only a type could. */
  private Optional<Integer> unknownType(int index, RuleContext rule) {
    boolean startsDeclaration =
        rule instanceof ExternalDeclarationContext
            || rule instanceof ParameterListContext
            || rule instanceof MemberListContext;
    boolean followsType =
        (isIdentifier(index - 1) || isTypedefOfNothing(index - 1)) && beginsDeclaration(index - 1);
    if (startsDeclaration && isIdentifier(index)) {
      return Optional.of(followsType ? index - 1 : index);
    }
    if (tokens.startsLine(index) || rule instanceof EnumeratorListContext) {
      return Optional.empty();
    }
    if (followsType) {
      return Optional.of(index - 1);
    }
    return isCast(index - 3) ? Optional.of(index - 2) : Optional.empty();
  }

  /** The parser has read {@code typedef T x} as a typedef of T, which is a type's name by now. */
  private boolean isTypedefOfNothing(int name) {
    for (int i = name - 1; i >= 0 && Keywords.isModifier(text(i)); i--) {
      if (text(i).equals("typedef")) {
        return tokens.get(name).isName();
      }
    }
    return false;
  }

  private boolean beginsDeclaration(int name) {
    String before = name == 0 ? ";" : text(name - 1);
    boolean afterModifier = Keywords.isModifier(before);
    return tokens.get(name + 1).isName() || Keywords.isType(text(name + 1))
        ? afterModifier || ";{}(".contains(before)
        : afterModifier && (text(name + 1).equals("*") || Keywords.isModifier(text(name + 1)));
  }

  /** Whether {@code (name) operand} begins here, and is not a call or the heading of an if. */
  private boolean isCast(int open) {
    return open > 0
        && (tokens.get(open - 1).isPunctuator() || text(open - 1).equals("return"))
        && text(open).equals("(")
        && isIdentifier(open + 1)
        && text(open + 2).equals(")")
        && (isIdentifier(open + 3) || tokens.get(open + 3).getType() == OpenClParser.NUMBER);
  }

  private Found describeType(int index) {
    String name = text(index);
    String feature = ABSENT_TYPES.get(name);
    return new Found(
        feature == null
            ? Diagnostic.error(
                "undeclared",
                "unknown type name '" + name + "'" + suggestType.apply(name),
                span(index))
            : Diagnostic.error(
                "unsupported",
                "'" + name + "' is for " + feature + ", which cldb does not support",
                span(index)),
        name);
  }

  private Optional<Found> found(String kind, String message, int index) {
    return Optional.of(new Found(Diagnostic.error(kind, message, span(index)), text(index)));
  }

  private boolean isIdentifier(int index) {
    return index >= 0 && tokens.get(index).getType() == OpenClParser.IDENTIFIER;
  }

  private String text(int index) {
    return index < 0 ? "" : tokens.get(index).getText();
  }

  private Span span(int index) {
    return Lexeme.span(tokens.get(index));
  }
}
