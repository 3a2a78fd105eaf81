package cldb.frontend.syntax;

import cldb.frontend.source.Span;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** A token as the parser sees it. */
public final class Lexeme implements Token {
  private final int type;
  private final String text;
  private final int nameId;
  private final Span span;
  private final int epoch;
  private final Tokens source;

  Lexeme(int type, String text, int nameId, Span span, int epoch, Tokens source) {
    this.type = type;
    this.text = text;
    this.nameId = nameId;
    this.span = span;
    this.epoch = epoch;
    this.source = source;
  }

  /** The place of a token of the parser. */
  public static Span span(Token token) {
    return ((Lexeme) token).span;
  }

  /** The text that a rule matched. */
  public static Span span(ParserRuleContext rule) {
    return rule.stop == null ? span(rule.start) : span(rule.start).to(span(rule.stop));
  }

  /** Identifies the macros that were in force at a token. */
  public static int epoch(Token token) {
    return ((Lexeme) token).epoch;
  }

  /** A token that is not in the text, and is placed at this one's end. */
  Lexeme followedBy(int otherType, String otherText) {
    Span end = new Span(span.file(), span.end(), span.end(), span.marker(), null);
    return new Lexeme(otherType, otherText, -1, end, epoch, source);
  }

  int nameId() {
    return nameId;
  }

  /** Whether the name was written as an identifier, whatever it now stands for. */
  public boolean isName() {
    return type == OpenClParser.IDENTIFIER;
  }

  boolean isPunctuator() {
    return nameId >= 0 && !Character.isJavaIdentifierStart(text.charAt(0));
  }

  /** Asks each time whether a name is a type, since the parser looks ahead of declarations. */
  @Override
  public int getType() {
    return isName() && source.typeNames().contains(nameId) ? OpenClParser.TYPE_NAME : type;
  }

  /** A keyword's text is its plainest spelling: {@code global} for {@code __global}. */
  @Override
  public String getText() {
    return text;
  }

  @Override
  public int getLine() {
    return span.line();
  }

  @Override
  public int getCharPositionInLine() {
    return span.column() - 1;
  }

  @Override
  public int getChannel() {
    return DEFAULT_CHANNEL;
  }

  @Override
  public int getTokenIndex() {
    return -1;
  }

  @Override
  public int getStartIndex() {
    return span.start();
  }

  @Override
  public int getStopIndex() {
    return span.end() - 1;
  }

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public @Nullable CharStream getInputStream() {
    return null;
  }
}
