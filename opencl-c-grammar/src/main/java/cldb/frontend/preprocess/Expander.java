package cldb.frontend.preprocess;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.MacroOrigin;
import cldb.frontend.source.Plural;
import cldb.frontend.source.Span;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Expands macros. An expansion is pushed as a frame and read again, and its macro stays disabled
 * until the frame is left. A macro's name that is read while the macro is disabled is painted, and
 * so never expands later.
 */
final class Expander {
  /** The text under the frames. */
  interface Text {
    Token next();

    boolean atOpenParenthesis();

    Span span(Token token);
  }

  /** Tokens to be read. A frame with no macro is a list being expanded alone, and is never left. */
  private static final class Frame {
    final List<Token> tokens;
    final @Nullable Macro macro;
    final @Nullable Frame below;
    int at;

    Frame(List<Token> tokens, @Nullable Macro macro, @Nullable Frame below) {
      this.tokens = tokens;
      this.macro = macro;
      this.below = below;
    }
  }

  private final Text text;
  private final MacroTable macros;
  private final int epoch;
  private final DiagnosticSink reporter;
  private final Substitution substitution;
  private @Nullable Frame top;

  /** The outermost macro use, or the directive, that the frames come from. */
  private Span use;

  private int depth;
  private long work;
  private int counter;
  private boolean inCondition;

  Expander(Text text, MacroTable macros, int epoch, DiagnosticSink reporter, Span start) {
    this.text = text;
    this.macros = macros;
    this.epoch = epoch;
    this.reporter = reporter;
    this.substitution = new Substitution(this, macros.names(), reporter);
    this.use = start;
  }

  /** The next token with no macro left in it. */
  Token next() {
    while (true) {
      Token token = nextUnexpanded();
      if (token.kind != Token.Kind.IDENTIFIER || token.has(Token.PAINTED)) {
        return token;
      }
      Macro macro = macros.lookUp(token.name(), epoch);
      if (macro == null) {
        return token;
      }
      if (macro.expanding) {
        return token.painted();
      }
      if (macro.parameters != null && !atOpenParenthesis()) {
        return token;
      }
      expand(token, macro);
    }
  }

  /** The place of the token that {@link #next} has just given. */
  Span span(Token token) {
    if (top == null) {
      return text.span(token);
    }
    MacroOrigin macro = use.macro();
    if (macros.listener == null || macro == null || token.kind != Token.Kind.IDENTIFIER) {
      return use;
    }
    MacroOrigin spelled = new MacroOrigin(macro.name(), macro.definition(), token.spelling());
    return new Span(use.file(), use.start(), use.end(), use.marker(), spelled);
  }

  Span use() {
    return use;
  }

  /** Expands the rest of a directive's line. */
  List<Token> expandLine(List<Token> line, Span directive) {
    Span outer = use;
    use = directive;
    try {
      return expandAlone(line);
    } finally {
      use = outer;
    }
  }

  /** Leaves alone the operand of each {@code defined}, even of one that a macro brings. */
  List<Token> expandCondition(List<Token> line, Span directive) {
    inCondition = true;
    try {
      return expandLine(line, directive);
    } finally {
      inCondition = false;
    }
  }

  /** Expands tokens as if nothing came after them. */
  List<Token> expandAlone(List<Token> tokens) {
    if (!namesMacro(tokens)) {
      return tokens;
    }
    if (++depth > Limits.NESTING) {
      throw reporter.overLimit("the nesting of macro calls", Limits.NESTING, use);
    }
    Frame below = top;
    top = new Frame(tokens, null, below);
    List<Token> result = new ArrayList<>();
    for (Token token = next(); token.kind != Token.Kind.END; token = next()) {
      result.add(token);
      if (inCondition && token.is("defined")) {
        copyOperand(result);
      }
      limitSize(result);
    }
    top = below;
    depth--;
    return result;
  }

  void limitSize(List<Token> expansion) {
    if (expansion.size() > Limits.DECLARATION_TOKENS) {
      throw reporter.overLimit(
          "the number of tokens in this macro's expansion", Limits.DECLARATION_TOKENS, use);
    }
  }

  /** Counts tokens, or the characters of pasted ones, against the limit. */
  void spend(int amount) {
    work += amount;
    if (work > Limits.TOKENS) {
      throw reporter.overLimit("the number of tokens read and expanded", Limits.TOKENS, use);
    }
  }

  /** Enables the macros of an expansion that will not be read to its end. */
  void abandon() {
    for (; top != null; top = top.below) {
      if (top.macro != null) {
        top.macro.expanding = false;
      }
    }
  }

  private void copyOperand(List<Token> result) {
    if (atOpenParenthesis()) {
      result.add(nextUnexpanded());
    }
    Token operand = nextUnexpanded();
    if (operand.kind != Token.Kind.END) {
      result.add(operand.painted());
    }
  }

  private boolean namesMacro(List<Token> tokens) {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.kind == Token.Kind.IDENTIFIER && macros.lookUp(token.name(), epoch) != null) {
        return true;
      }
    }
    return false;
  }

  private Token nextUnexpanded() {
    spend(1);
    for (Frame frame = top; frame != null; frame = top) {
      if (frame.at < frame.tokens.size()) {
        return frame.tokens.get(frame.at++);
      }
      if (frame.macro == null) {
        return Token.END;
      }
      frame.macro.expanding = false;
      top = frame.below;
    }
    return text.next();
  }

  private boolean atOpenParenthesis() {
    for (Frame frame = top; frame != null; frame = frame.below) {
      if (frame.at < frame.tokens.size()) {
        return frame.tokens.get(frame.at).is('(');
      }
      if (frame.macro == null) {
        return false;
      }
    }
    return text.atOpenParenthesis();
  }

  private void expand(Token name, Macro macro) {
    macros.mention(name, false);
    if (top == null) {
      Span at = text.span(name);
      use = new Span(at.file(), at.start(), at.end(), at.marker(), macro.origin);
    }
    List<Token> expansion;
    if (macro.parameters != null) {
      expansion = substitution.apply(macro, readArguments(name, macro, macro.parameters.size()));
    } else if (macro.origin == null) {
      expansion = new ArrayList<>(predefined(name, macro));
    } else {
      expansion = substitution.apply(macro, List.of());
    }
    if (!expansion.isEmpty()) {
      expansion.set(0, expansion.getFirst().spacedLike(name));
    }
    macro.expanding = true;
    top = new Frame(expansion, macro, top);
  }

  private List<Token> predefined(Token name, Macro macro) {
    return switch (name.text) {
      case "__LINE__" -> List.of(Token.number(use.presumedLine()));
      case "__FILE__" -> List.of(Token.string(use.presumedFile()));
      case "__COUNTER__" -> List.of(Token.number(counter++));
      case "__DATE__" -> now("MMM ppd yyyy");
      case "__TIME__" -> now("HH:mm:ss");
      default -> macro.body;
    };
  }

  private static List<Token> now(String pattern) {
    LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
    return List.of(Token.string(now.format(DateTimeFormatter.ofPattern(pattern, Locale.US))));
  }

  /** Always gives {@code count} arguments, so that a wrong call causes few further errors. */
  private List<List<Token>> readArguments(Token name, Macro macro, int count) {
    List<List<Token>> arguments = new ArrayList<>(count);
    List<Token> argument = new ArrayList<>();
    arguments.add(argument);
    nextUnexpanded();
    for (int open = 1; ; ) {
      Token token = nextUnexpanded();
      if (token.kind == Token.Kind.END) {
        throw reporter.fatal(Macro.KIND, "the call of macro '" + name.text + "' has no ')'", use);
      }
      open += token.is('(') ? 1 : token.is(')') ? -1 : 0;
      if (open == 0) {
        use = top == null ? use.to(text.span(token)) : use;
        break;
      }
      if (open == 1 && token.is(',') && !(macro.variadic && arguments.size() == count)) {
        argument = new ArrayList<>();
        arguments.add(argument);
      } else {
        argument.add(paintIfDisabled(token));
        limitSize(argument);
      }
    }
    int given = count == 0 && arguments.size() == 1 && argument.isEmpty() ? 0 : arguments.size();
    if (given != count && !(macro.variadic && given == count - 1)) {
      reporter.error(
          Macro.KIND,
          "macro '" + name.text + "' takes " + Plural.of(count, "argument") + ", not " + given,
          use);
    }
    while (arguments.size() < count) {
      arguments.add(List.of());
    }
    return arguments;
  }

  private Token paintIfDisabled(Token token) {
    Macro macro = token.kind == Token.Kind.IDENTIFIER ? macros.lookUp(token.name(), epoch) : null;
    return macro != null && macro.expanding ? token.painted() : token;
  }
}
