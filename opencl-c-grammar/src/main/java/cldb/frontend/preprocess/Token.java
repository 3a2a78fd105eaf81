package cldb.frontend.preprocess;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A preprocessing token. Tokens never change, so expansions share them with their macros. */
public final class Token {
  /** C's classes of preprocessing token. */
  public enum Kind {
    IDENTIFIER,
    PUNCTUATOR,
    NUMBER,
    CHARACTER,
    STRING,
    /** A stray character or an unclosed literal: an error only if it reaches the parser. */
    OTHER,
    END
  }

  static final int SPACE_BEFORE = 1;
  static final int STARTS_LINE = 2;

  /** The token named a macro during that macro's own expansion, and will never be expanded. */
  static final int PAINTED = 4;

  static final Token END = new Token(Kind.END, "", null, 0, null, 0, 0);

  final Kind kind;
  final String text;
  final @Nullable Name name;
  private final int flags;

  /** Where the token was typed; null for one that the preprocessor made. */
  private final @Nullable SourceFile file;

  final int start;
  final int end;

  Token(
      Kind kind,
      String text,
      @Nullable Name name,
      int flags,
      @Nullable SourceFile file,
      int start,
      int end) {
    this.kind = kind;
    this.text = text;
    this.name = name;
    this.flags = flags;
    this.file = file;
    this.start = start;
    this.end = end;
  }

  public Kind kind() {
    return kind;
  }

  public String text() {
    return text;
  }

  /** The name of an identifier or punctuator. */
  public Name name() {
    return Objects.requireNonNull(name);
  }

  static Token number(long value) {
    return new Token(Kind.NUMBER, Long.toString(value), null, 0, null, 0, 0);
  }

  static Token string(String contents) {
    return new Token(Kind.STRING, '"' + escape(contents) + '"', null, 0, null, 0, 0);
  }

  static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"");
  }

  /** The tokens' text, with one space where they had any between them. */
  static String spell(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    for (Token token : tokens) {
      text.append(token.has(SPACE_BEFORE) && !text.isEmpty() ? " " : "").append(token.text);
    }
    return text.toString();
  }

  boolean is(char punctuator) {
    return kind == Kind.PUNCTUATOR && text.length() == 1 && text.charAt(0) == punctuator;
  }

  boolean is(String spelling) {
    return name != null && text.equals(spelling);
  }

  @Nullable Span spelling() {
    return file == null ? null : new Span(file, start, end);
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  Token painted() {
    return new Token(kind, text, name, flags | PAINTED, file, start, end);
  }

  Token spacedLike(Token other) {
    return has(SPACE_BEFORE) == other.has(SPACE_BEFORE)
        ? this
        : new Token(kind, text, name, flags ^ SPACE_BEFORE, file, start, end);
  }
}
