package cldb.frontend.preprocess;

import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.LineMarker;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one file into preprocessing tokens, on demand. */
final class Lexer implements Expander.Text {
  private static final char NO_BREAK_SPACE = 0xA0;

  final SourceFile file;

  /** The {@code #line} in force. */
  @Nullable LineMarker marker;

  private final SplicedText text;
  private final char[] chars;
  private final NameTable names;
  private final DiagnosticSink reporter;
  private int at;
  private int splices;
  private int flags = Token.STARTS_LINE;

  Lexer(SourceFile file, NameTable names, DiagnosticSink reporter) {
    this.file = file;
    this.text = new SplicedText(file.text());
    this.chars = text.chars;
    this.names = names;
    this.reporter = reporter;
  }

  @Override
  public Span span(Token token) {
    return new Span(file, token.start, token.end, marker, null);
  }

  /** The physical line that reading has reached. */
  int line() {
    return file.lineAt(original(at));
  }

  @Override
  public Token next() {
    skipBlanks(true);
    int start = at;
    char c = chars[at];
    if (at >= text.length) {
      int end = file.text().stripTrailing().length();
      return new Token(Token.Kind.END, "", null, 0, file, end, end);
    }
    if (isDigit(c) || (c == '.' && isDigit(chars[at + 1]))) {
      skipNumber();
      return plain(Token.Kind.NUMBER, start);
    }
    if (c == 'L' && (chars[at + 1] == '"' || chars[at + 1] == '\'')) {
      c = chars[++at];
    }
    if (isLetter(c)) {
      while (isLetter(c) || isDigit(c)) {
        c = chars[++at];
      }
      return named(Token.Kind.IDENTIFIER, names.intern(chars, start, at), start);
    }
    if (c == '"' || c == '\'') {
      Token.Kind kind = c == '"' ? Token.Kind.STRING : Token.Kind.CHARACTER;
      return plain(skipLiteral() ? kind : Token.Kind.OTHER, start);
    }
    return punctuator(start);
  }

  /** The tokens up to the end of the line. */
  List<Token> restOfLine() {
    List<Token> tokens = new ArrayList<>();
    for (skipBlanks(false); !atLineEnd(); skipBlanks(false)) {
      tokens.add(next());
      if (tokens.size() > Limits.DECLARATION_TOKENS) {
        throw reporter.overLimit(
            "the number of tokens in this directive",
            Limits.DECLARATION_TOKENS,
            span(tokens.getFirst()));
      }
    }
    return tokens;
  }

  /** Reads {@code <name>} or {@code "name"} as an include does, with no escapes or comments. */
  @Nullable Token headerName() {
    skipBlanks(false);
    int start = at;
    if (chars[at] == '<' || chars[at] == '"') {
      char close = chars[at] == '<' ? '>' : '"';
      for (at++; !atLineEnd(); at++) {
        if (chars[at] == close) {
          at++;
          return plain(Token.Kind.STRING, start);
        }
      }
    }
    at = start;
    return null;
  }

  /** The next token if it is on this line. */
  @Nullable Token nextOnLine() {
    skipBlanks(false);
    return atLineEnd() ? null : next();
  }

  @Override
  public boolean atOpenParenthesis() {
    skipBlanks(true);
    return chars[at] == '(';
  }

  /** Passes over excluded lines and the {@code #} of the next directive; false at the end. */
  boolean skipToDirective() {
    while (true) {
      skipBlanks(true);
      if (at >= text.length) {
        return false;
      }
      char c = chars[at];
      if ((flags & Token.STARTS_LINE) != 0 && (c == '#' || c == '%')) {
        if (next().is('#')) {
          return true;
        }
      } else if (c == '"' || c == '\'') {
        skipLiteral();
      } else {
        do {
          c = chars[++at];
        } while (c >= ' ' && c != '/' && c != '"' && c != '\'');
      }
      flags = 0;
    }
  }

  private boolean atLineEnd() {
    return at >= text.length || chars[at] == '\n' || chars[at] == '\r';
  }

  private void skipBlanks(boolean acrossLines) {
    while (at < text.length) {
      char c = chars[at];
      if (c == '\n' || c == '\r') {
        if (!acrossLines) {
          return;
        }
        flags |= Token.STARTS_LINE;
        at++;
      } else if (c <= ' ' || c == NO_BREAK_SPACE || c == SourceFile.BYTE_ORDER_MARK) {
        at++;
      } else if (c == '/' && chars[at + 1] == '/') {
        while (!atLineEnd()) {
          at++;
        }
      } else if (c == '/' && chars[at + 1] == '*') {
        skipBlockComment();
      } else {
        return;
      }
      flags |= Token.SPACE_BEFORE;
    }
  }

  private void skipBlockComment() {
    for (int i = at + 2; i < text.length; i++) {
      if (chars[i] == '*' && chars[i + 1] == '/') {
        at = i + 2;
        return;
      }
    }
    int start = original(at);
    throw reporter.fatal(
        "syntax", "this comment is never closed", new Span(file, start, start + 2, marker, null));
  }

  private void skipNumber() {
    char last = chars[at++];
    for (char c = chars[at]; ; c = chars[++at]) {
      boolean exponentSign = (c == '+' || c == '-') && "eEpP".indexOf(last) >= 0;
      if (!isDigit(c) && !isLetter(c) && c != '.' && !exponentSign) {
        return;
      }
      last = c;
    }
  }

  /** Returns whether the literal was closed on its line. */
  private boolean skipLiteral() {
    char quote = chars[at++];
    while (!atLineEnd()) {
      char c = chars[at++];
      if (c == quote) {
        return true;
      }
      if (c == '\\' && !atLineEnd()) {
        at++;
      }
    }
    return false;
  }

  private Token punctuator(int start) {
    char c = chars[at];
    char d = chars[at + 1];
    if (c == '<' || c == '%' || c == ':') {
      String meaning = digraph(c, d);
      if (meaning != null) {
        at += meaning.length() * 2;
        return named(Token.Kind.PUNCTUATOR, names.intern(meaning), start);
      }
    }
    int length =
        switch (c) {
          case '(', ')', '[', ']', '{', '}', ',', ';', '?', ':', '~', '@' -> 1;
          case '.' -> d == '.' && chars[at + 2] == '.' ? 3 : 1;
          case '-' -> d == '-' || d == '=' || d == '>' ? 2 : 1;
          case '+', '&', '|' -> d == c || d == '=' ? 2 : 1;
          case '*', '/', '%', '^', '!', '=' -> d == '=' ? 2 : 1;
          case '<', '>' -> d == c && chars[at + 2] == '=' ? 3 : d == c || d == '=' ? 2 : 1;
          case '#' -> d == '#' ? 2 : 1;
          default -> 0;
        };
    if (length == 0) {
      at += Character.charCount(Character.codePointAt(chars, at));
      return plain(Token.Kind.OTHER, start);
    }
    at += length;
    return named(Token.Kind.PUNCTUATOR, names.intern(chars, start, at), start);
  }

  private @Nullable String digraph(char c, char d) {
    if (c == '<') {
      return d == ':' ? "[" : d == '%' ? "{" : null;
    }
    if (d == '>') {
      return c == ':' ? "]" : "}";
    }
    if (c == '%' && d == ':') {
      return chars[at + 2] == '%' && chars[at + 3] == ':' ? "##" : "#";
    }
    return null;
  }

  private Token named(Token.Kind kind, Name name, int start) {
    return finish(kind, name.text, name, start);
  }

  private Token plain(Token.Kind kind, int start) {
    return finish(kind, new String(chars, start, at - start), null, start);
  }

  private Token finish(Token.Kind kind, String spelling, @Nullable Name name, int start) {
    Token token =
        new Token(kind, spelling, name, flags, file, original(start), original(at - 1) + 1);
    flags = 0;
    return token;
  }

  /** Positions must be asked for in rising order. */
  private int original(int position) {
    splices = text.splicesUpTo(position, splices);
    return position + text.removedBy(splices);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || c == '_'
        || c == '$'
        || (c > 127
            && (Character.isLetter(c) || Character.getType(c) == Character.NON_SPACING_MARK));
  }
}
