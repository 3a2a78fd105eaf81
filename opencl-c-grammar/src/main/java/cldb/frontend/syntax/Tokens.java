package cldb.frontend.syntax;

import cldb.frontend.preprocess.Preprocessor;
import cldb.frontend.source.ByteText;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Limits;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Feeds the parser from the preprocessor, and holds the tokens of one declaration. */
final class Tokens implements TokenStream {
  private final Preprocessor preprocessor;
  private final TypeNames typeNames;
  private final int version;
  private final DiagnosticSink reporter;
  private Lexeme[] buffer = new Lexeme[256];
  private int size;
  private int at;
  private int total;
  private @Nullable BraceMender mender;

  /** The token type of each name, by its id; 0 until it is first met. */
  private int[] typeOfName = new int[1024];

  Tokens(Preprocessor preprocessor, TypeNames typeNames, int version, DiagnosticSink reporter) {
    this.preprocessor = preprocessor;
    this.typeNames = typeNames;
    this.version = version;
    this.reporter = reporter;
  }

  TypeNames typeNames() {
    return typeNames;
  }

  /** See {@link BraceMender}. */
  void mendBraces(SourceFile source, Predicate<String> isSought, Predicate<Span> isLast) {
    Lexeme start = new Lexeme(Token.INVALID_TYPE, "", -1, new Span(source, 0, 0), 0, this);
    mender = new BraceMender(this::read, start, reporter, isSought, isLast);
  }

  /** The tokens of this declaration up to an index. */
  List<Lexeme> before(int index) {
    return Arrays.asList(buffer).subList(0, index);
  }

  /** Lets go of the tokens that have been consumed. */
  void dropConsumed() {
    System.arraycopy(buffer, at, buffer, 0, size - at);
    size -= at;
    at = 0;
  }

  /** Whether anything is left to parse. */
  boolean mayGoOn() {
    return LA(1) != Token.EOF;
  }

  /** The index of a token of this declaration. */
  int indexOf(Token token) {
    int index = size - 1;
    while (!buffer[index].equals(token)) {
      index--;
    }
    return index;
  }

  /** Whether a token is on a later line than the one before it in this declaration. */
  boolean startsLine(int index) {
    return index > 0 && Lexeme.span(get(index - 1)).endLine() != Lexeme.span(get(index)).line();
  }

  @Override
  public Lexeme get(int index) {
    while (index >= size) {
      fetch();
    }
    return buffer[index];
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName")
  public Lexeme LT(int k) {
    return k == 1 && at < size ? buffer[at] : get(k > 0 ? at + k - 1 : Math.max(0, at + k));
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName")
  public int LA(int k) {
    return LT(k).getType();
  }

  @Override
  public void consume() {
    at++;
  }

  @Override
  public int index() {
    return at;
  }

  @Override
  public void seek(int index) {
    at = index;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public @Nullable TokenSource getTokenSource() {
    return null;
  }

  @Override
  public String getSourceName() {
    return Lexeme.span(LT(1)).file().name();
  }

  @Override
  public String getText() {
    return getText(Interval.of(0, size - 1));
  }

  @Override
  public String getText(Interval interval) {
    return getText(get(interval.a), get(interval.b));
  }

  @Override
  public String getText(RuleContext rule) {
    return Lexeme.span((ParserRuleContext) rule).text();
  }

  @Override
  public String getText(Token first, Token last) {
    return Lexeme.span(first).to(Lexeme.span(last)).text();
  }

  private void fetch() {
    Lexeme next = mender == null ? read() : mender.next();
    if (size == buffer.length) {
      if (size >= Limits.DECLARATION_TOKENS) {
        throw reporter.overLimit(
            "the number of tokens in one declaration",
            Limits.DECLARATION_TOKENS,
            Lexeme.span(next));
      }
      buffer = Arrays.copyOf(buffer, Math.min(size * 4, Limits.DECLARATION_TOKENS));
    }
    buffer[size++] = next;
  }

  private Lexeme read() {
    Lexeme next = null;
    while (next == null) {
      next = readUnlessIgnored();
    }
    return next;
  }

  private @Nullable Lexeme readUnlessIgnored() {
    var token = preprocessor.next();
    Span span = preprocessor.span(token);
    String text = token.text();
    int nameId = -1;
    int type =
        switch (token.kind()) {
          case IDENTIFIER, PUNCTUATOR -> {
            nameId = token.name().id();
            yield typeOf(nameId, text);
          }
          case NUMBER -> OpenClParser.NUMBER;
          case CHARACTER -> OpenClParser.CHARACTER;
          case STRING -> OpenClParser.STRING;
          case OTHER -> {
            if (ByteText.isStray(text, 0)) {
              throw reporter.fatal(
                  "encoding", "the bytes here are not UTF-8; save the file in that encoding", span);
            }
            yield Token.INVALID_TYPE;
          }
          case END -> Token.EOF;
        };
    if (type == Keywords.IGNORED) {
      return null;
    }
    if (nameId >= 0 && type != OpenClParser.IDENTIFIER && type != Token.INVALID_TYPE) {
      text = Keywords.textOf(type);
    }
    if (++total > Limits.PROGRAM_TOKENS) {
      throw reporter.overLimit("the number of tokens in the program", Limits.PROGRAM_TOKENS, span);
    }
    return new Lexeme(type, text, nameId, span, preprocessor.epoch(), this);
  }

  private int typeOf(int id, String text) {
    if (id >= typeOfName.length) {
      typeOfName = Arrays.copyOf(typeOfName, id * 2);
    }
    if (typeOfName[id] == 0) {
      int keyword = Keywords.typeOf(text, version);
      typeOfName[id] = keyword != 0 || text.startsWith("#") ? keyword : OpenClParser.IDENTIFIER;
    }
    return typeOfName[id];
  }
}
