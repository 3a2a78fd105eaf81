package cldb.frontend.preprocess;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** The tokens of one source, after directives and macros. */
public final class Preprocessor {
  private final MacroTable macros;
  private final Expander expander;
  private final @Nullable Directives directives;

  private Preprocessor(MacroTable macros, Expander expander, @Nullable Directives directives) {
    this.macros = macros;
    this.expander = expander;
    this.directives = directives;
  }

  /** Reads a whole source, after the macros and includes that the options ask for. */
  public static Preprocessor ofSource(
      SourceFile source,
      BuildOptions options,
      Headers headers,
      MacroTable macros,
      DiagnosticSink reporter) {
    Directives directives = new Directives(source, headers, macros, reporter);
    directives.enter(SourceFile.of("<build options>", prologue(options)));
    return new Preprocessor(macros, directives.expander(), directives);
  }

  /** Reads text with no directives, under the macros of an earlier {@link #epoch}. */
  public static Preprocessor ofExpression(
      SourceFile text, MacroTable macros, int epoch, DiagnosticSink reporter) {
    Lexer lexer = new Lexer(text, macros.names(), reporter);
    return new Preprocessor(
        macros, new Expander(lexer, macros, epoch, reporter, new Span(text, 0, 0)), null);
  }

  /** The next token; one of kind {@code END} for ever at the end. */
  public Token next() {
    Token token = expander.next();
    while (directives != null
        && token.kind == Token.Kind.IDENTIFIER
        && token.text.equals("_Pragma")) {
      directives.pragmaOperator(expander.span(token));
      token = expander.next();
    }
    return token;
  }

  /** The place of the token that {@link #next} has just given. */
  public Span span(Token token) {
    return expander.span(token);
  }

  /** Identifies the macros that are now in force. */
  public int epoch() {
    return macros.epoch();
  }

  /** Leaves the macros fit for another use, wherever reading has stopped. */
  public void close() {
    expander.abandon();
  }

  private static String prologue(BuildOptions options) {
    StringBuilder text = new StringBuilder();
    for (BuildOptions.Define define : options.defines()) {
      String line =
          define.value() == null
              ? "#undef " + define.name()
              : "#define " + define.name() + " " + define.value();
      // The comment keeps a final backslash from joining two lines.
      text.append(line.replace('\n', ' ').replace('\r', ' '))
          .append(line.endsWith("\\") ? "/**/\n" : "\n");
    }
    for (String header : options.forcedIncludes()) {
      text.append("#include \"").append(header).append("\"\n");
    }
    return text.toString();
  }
}
