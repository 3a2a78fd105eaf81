package cldb.frontend.preprocess;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.LineMarker;
import cldb.frontend.source.MacroOrigin;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.source.Spelling;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads through the open files, carrying out each directive and giving the tokens between. */
final class Directives implements Expander.Text {
  private static final List<String> KNOWN =
      List.of(
          "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line",
          "error", "warning", "pragma");

  /** A definition is kept for good, so its tokens weigh more than those that pass by. */
  private static final int DEFINITION_WEIGHT = 8;

  /** The weight of included text: directives and excluded lines make no tokens, but take time. */
  private static final int CHARACTERS_PER_TOKEN = 4;

  private record Suspended(Lexer lexer, Conditionals conditionals) {}

  private final Headers headers;
  private final MacroTable macros;
  private final DiagnosticSink reporter;
  private final Expander expander;
  private final Pragmas pragmas;
  private final Deque<Suspended> includers = new ArrayDeque<>();

  /** For a header that is one {@code #ifndef} group, the macro that makes reading it needless. */
  private final Map<SourceFile, Name> guards = new HashMap<>();

  private Lexer lexer;
  private Conditionals conditionals;
  private int includes;

  Directives(SourceFile source, Headers headers, MacroTable macros, DiagnosticSink reporter) {
    this.headers = headers;
    this.macros = macros;
    this.reporter = reporter;
    this.pragmas = new Pragmas(macros, reporter);
    this.lexer = new Lexer(source, macros.names(), reporter);
    this.conditionals = new Conditionals(lexer, this::holds, macros.listener, reporter);
    this.expander = new Expander(this, macros, MacroTable.LATEST, reporter, new Span(source, 0, 0));
  }

  Expander expander() {
    return expander;
  }

  /** Goes on in another file, and comes back at its end. */
  void enter(SourceFile file) {
    if (macros.listener != null) {
      macros.listener.entered(file);
    }
    includers.push(new Suspended(lexer, conditionals));
    lexer = new Lexer(file, macros.names(), reporter);
    conditionals = new Conditionals(lexer, this::holds, macros.listener, reporter);
  }

  @Override
  public Token next() {
    while (true) {
      Token token = lexer.next();
      if (token.has(Token.STARTS_LINE) && token.is('#')) {
        directive();
      } else if (token.kind != Token.Kind.END) {
        conditionals.noteContent();
        return token;
      } else {
        conditionals.finish().ifPresent(guard -> guards.put(lexer.file, guard));
        Suspended includer = includers.poll();
        if (includer == null) {
          return token;
        }
        lexer = includer.lexer;
        conditionals = includer.conditionals;
      }
    }
  }

  @Override
  public boolean atOpenParenthesis() {
    return lexer.atOpenParenthesis();
  }

  @Override
  public Span span(Token token) {
    return lexer.span(token);
  }

  /** Reads the operand of {@code _Pragma} and carries it out. */
  void pragmaOperator(Span at) {
    Token operand = expander.next().is('(') ? expander.next() : Token.END;
    if (operand.kind != Token.Kind.STRING
        || TextLiterals.isWide(operand.text)
        || !expander.next().is(')')) {
      reporter.error(Macro.KIND, "_Pragma takes one string in parentheses", at);
      return;
    }
    String text = unquote(operand).replace("\\\"", "\"").replace("\\\\", "\\");
    pragma(new Lexer(SourceFile.of("<_Pragma>", text), macros.names(), reporter).restOfLine(), at);
  }

  private void pragma(List<Token> line, Span at) {
    if (line.isEmpty() || !line.getFirst().is("pack")) {
      pragmas.apply(line, at);
      return;
    }
    // Only its arguments are expanded: a program may have a macro of the same name.
    List<Token> expanded = new ArrayList<>(expander.expandLine(line.subList(1, line.size()), at));
    expanded.addFirst(line.getFirst());
    pragmas.apply(expanded, at);
  }

  private void directive() {
    Token word = lexer.nextOnLine();
    if (word == null || conditionals.handle(word)) {
      return;
    }
    conditionals.noteContent();
    Span at = lexer.span(word);
    Token header = word.is("include") ? lexer.headerName() : null;
    List<Token> line = lexer.restOfLine();
    try {
      switch (word.text) {
        case "define" -> define(macroName(line, at), line);
        case "undef" -> {
          macros.mention(macroName(line, at), false);
          macros.set(line.getFirst().name(), null);
        }
        case "include" -> {
          if (header == null) {
            include(Token.spell(expander.expandLine(line, at)), at);
          } else {
            include(header.text, lexer.span(header));
          }
        }
        case "line" -> line(expander.expandLine(line, at), at);
        case "error" -> reporter.error(Macro.KIND, ("#error " + Token.spell(line)).strip(), at);
        case "warning" -> reporter.warn(Macro.KIND, ("#warning " + Token.spell(line)).strip(), at);
        case "pragma" -> pragma(line, at);
        case "ident" -> {}
        default -> {
          if (word.kind != Token.Kind.NUMBER) {
            throw new Rejection(
                Macro.KIND,
                "unknown directive '#" + word.text + "'" + Spelling.suggestion(word.text, KNOWN),
                at);
          }
          line.addFirst(word);
          line(line, at);
        }
      }
    } catch (Rejection rejection) {
      rejection.reportTo(reporter);
    }
  }

  private boolean holds(Token word, List<Token> line) {
    Span at = lexer.span(word);
    for (Token token : line) {
      macros.mention(token, false);
    }
    try {
      return switch (word.text) {
        case "ifdef", "elifdef" -> isDefined(macroName(line, at).name());
        case "ifndef", "elifndef" -> !isDefined(macroName(line, at).name());
        default -> {
          ConditionOperators operators =
              new ConditionOperators(this::isDefined, name -> find(name, at) != null, at);
          yield new Condition(operators.resolve(expander.expandCondition(line, at)), at).holds();
        }
      };
    } catch (Rejection rejection) {
      rejection.reportTo(reporter);
      return false;
    }
  }

  private boolean isDefined(Name name) {
    return macros.lookUp(name, MacroTable.LATEST) != null;
  }

  private Token macroName(List<Token> line, Span at) {
    if (line.isEmpty()
        || line.getFirst().kind != Token.Kind.IDENTIFIER
        || line.getFirst().is("defined")) {
      throw new Rejection(
          Macro.KIND,
          "expected the name of a macro",
          line.isEmpty() ? at : lexer.span(line.getFirst()));
    }
    return line.getFirst();
  }

  private void define(Token name, List<Token> line) {
    expander.spend(DEFINITION_WEIGHT * line.size());
    Macro macro =
        Macro.parse(
            new MacroOrigin(name.text, lexer.span(name), null),
            line.subList(1, line.size()),
            lexer);
    Macro earlier = macros.lookUp(name.name(), MacroTable.LATEST);
    if (earlier != null && !earlier.sameAs(macro)) {
      Diagnostic warning =
          Diagnostic.warning(
              "macro-redefined", "macro '" + name.text + "' is redefined", lexer.span(name));
      reporter.report(
          earlier.origin == null
              ? warning
              : warning.withNote("it was defined here", earlier.origin.definition()));
    }
    macros.set(name.name(), macro);
    macros.mention(name, true);
  }

  private void include(String written, Span at) {
    SourceFile file = find(written, at);
    if (file == null) {
      reporter.lastError(
          "include", "cannot find the header " + written + "; " + adviceFor(written), at);
      return;
    }
    if (macros.listener != null) {
      macros.listener.included(at, file);
    }
    if (pragmas.isReadOnce(file) || (guards.containsKey(file) && isDefined(guards.get(file)))) {
      return;
    }
    if (includers.size() >= Limits.INCLUDE_DEPTH) {
      throw reporter.overLimit("the depth of includes", Limits.INCLUDE_DEPTH, at);
    }
    if (++includes > Limits.INCLUDES) {
      throw reporter.overLimit("the number of includes", Limits.INCLUDES, at);
    }
    expander.spend(file.text().length() / CHARACTERS_PER_TOKEN);
    enter(file);
  }

  private static String adviceFor(String missing) {
    return missing.matches(".(std[a-z]+|math|float|limits|string|assert)\\.h.")
        ? "OpenCL C has no C library, and its built-in functions and types need no header"
        : "name its folder with -I";
  }

  private @Nullable SourceFile find(String written, Span at) {
    boolean quoted = written.startsWith("\"") && written.endsWith("\"");
    if (written.length() < 3 || !(quoted || (written.startsWith("<") && written.endsWith(">")))) {
      throw new Rejection(Macro.KIND, "expected \"FILE\" or <FILE>", at);
    }
    try {
      return headers.find(written.substring(1, written.length() - 1), quoted ? lexer.file : null);
    } catch (IOException e) {
      throw reporter.fatal(
          "include", "cannot read the header " + written + ": " + e.getMessage(), at);
    }
  }

  private void line(List<Token> line, Span at) {
    if (line.isEmpty() || !line.getFirst().text.matches("[0-9]{1,9}")) {
      throw new Rejection(Macro.KIND, "#line needs a line number of at most 9 digits", at);
    }
    String file = at.presumedFile();
    if (line.size() > 1) {
      if (line.get(1).kind != Token.Kind.STRING || TextLiterals.isWide(line.get(1).text)) {
        throw new Rejection(Macro.KIND, "#line takes a file name in quotes", at);
      }
      file = unquote(line.get(1)).replace("\\\\", "\\");
    }
    lexer.marker = new LineMarker(file, Integer.parseInt(line.getFirst().text) - lexer.line() - 1);
  }

  private static String unquote(Token string) {
    return string.text.substring(1, string.text.length() - 1);
  }
}
