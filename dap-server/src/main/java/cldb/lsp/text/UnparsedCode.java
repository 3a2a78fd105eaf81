package cldb.lsp.text;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** OpenCL C that need not parse, read by its words and brackets alone. */
public final class UnparsedCode {
  /** These stand for the text of comments and literals. Like blanks, they sort below a space. */
  private static final char COMMENT = 1;

  private static final char LITERAL = 2;

  private static final Set<String> BEFORE_PARENTHESIS =
      Set.of("if", "else", "for", "while", "do", "switch", "case", "return", "sizeof");

  /** An open {@code (} or {@code [}, and the separators between it and some later place. */
  public record Bracket(int offset, int commas, int semicolons) {}

  private final SourceFile file;

  /** The text without comments, literals and escaped line ends. Each offset is kept. */
  private final String bare;

  public UnparsedCode(SourceFile file) {
    this.file = file;
    String text = file.text();
    char[] chars = text.toCharArray();
    for (int at = 0; at < chars.length; ) {
      at =
          switch (chars[at]) {
            case '/' -> blankComment(text, chars, at);
            case '"', '\'' -> blankLiteral(text, chars, at);
            case '\\' -> blank(chars, at, at + escapedLineEnd(text, at), ' ');
            case '\r' -> blank(chars, at, at + 1, '\n');
            default -> at + 1;
          };
    }
    bare = new String(chars);
  }

  public SourceFile file() {
    return file;
  }

  /** The character at an offset; a blank within comments and literals, and outside the text. */
  public char at(int offset) {
    return offset < 0 || offset >= bare.length() ? ' ' : bare.charAt(offset);
  }

  /** Whether what is typed here is neither in a comment nor in a literal. */
  public boolean isCode(int offset) {
    return at(offset - 1) != COMMENT && at(offset - 1) != LITERAL;
  }

  /** The word that touches an offset, which may be empty. */
  public Span wordAt(int offset) {
    int start = offset;
    int end = offset;
    while (isInWord(at(start - 1))) {
      start--;
    }
    while (isInWord(at(end))) {
      end++;
    }
    return new Span(file, start, end);
  }

  /** Each place at which a name stands as a whole word. */
  public List<Span> occurrences(String name) {
    List<Span> found = new ArrayList<>();
    for (int at = bare.indexOf(name); at >= 0; at = bare.indexOf(name, at + name.length())) {
      if (!isInWord(at(at - 1)) && !isInWord(at(at + name.length()))) {
        found.add(new Span(file, at, at + name.length()));
      }
    }
    return found;
  }

  /** The offset after the last character before this one that is not blank. */
  private int backOverBlanks(int offset) {
    int at = offset;
    while (at > 0 && at(at - 1) <= ' ') {
      at--;
    }
    return at;
  }

  /** The {@code .} or {@code ->} that makes the word at this offset a member's name. */
  public Optional<Span> accessorBefore(int wordStart) {
    int end = backOverBlanks(wordStart);
    int length =
        at(end - 1) == '.' && at(end - 2) != '.' ? 1 : bare.startsWith("->", end - 2) ? 2 : 0;
    return length == 0 ? Optional.empty() : Optional.of(new Span(file, end - length, end));
  }

  /** The operand that ends before an offset, with its subscripts, calls and members. */
  public Span operandBefore(int offset) {
    int end = backOverBlanks(offset);
    int start = end;
    while (true) {
      int last = backOverBlanks(start) - 1;
      Span word = wordAt(last + 1);
      if (at(last) == ']' || (at(last) == ')' && at(start) != '(')) {
        start = Math.max(0, opening(last));
      } else if (word.start() > last || BEFORE_PARENTHESIS.contains(word.text())) {
        return new Span(file, start, end);
      } else if (accessorBefore(word.start()).isPresent()) {
        start = accessorBefore(word.start()).orElseThrow().start();
      } else {
        return new Span(file, word.start(), end);
      }
    }
  }

  /** The brackets of the statement that are open at an offset, innermost first. */
  public List<Bracket> openBrackets(int offset) {
    List<Bracket> open = new ArrayList<>();
    int commas = 0;
    int semicolons = 0;
    for (int at = offset - 1; at >= 0 && semicolons <= 2 && at(at) != '{' && at(at) != '}'; at--) {
      switch (at(at)) {
        case ')', ']' -> at = opening(at);
        case ',' -> commas++;
        case ';' -> semicolons++;
        case '(', '[' -> {
          if (semicolons == 0 || wordBefore(at).text().equals("for")) {
            open.add(new Bracket(at, commas, semicolons));
          }
          commas = 0;
        }
        default -> {}
      }
    }
    return open;
  }

  public Span wordBefore(int offset) {
    Span word = wordAt(backOverBlanks(offset));
    return new Span(file, word.start(), Math.min(word.end(), offset));
  }

  /** Whether the block that holds one offset is still open at a later one. */
  public boolean staysInBlock(int from, int to) {
    int depth = 0;
    for (int at = from; at < to && depth >= 0; at++) {
      depth += at(at) == '{' ? 1 : at(at) == '}' ? -1 : 0;
    }
    return depth >= 0;
  }

  /** The directive that holds an offset, from its {@code #} up to that offset. */
  public Optional<Span> directiveUpTo(int offset) {
    int start = bare.lastIndexOf('\n', offset - 1) + 1;
    while (start < offset && at(start) <= ' ') {
      start++;
    }
    return start < offset && at(start) == '#'
        ? Optional.of(new Span(file, start, offset))
        : Optional.empty();
  }

  /** The bracket that the one at {@code close} closes; -1 if there is none. */
  private int opening(int close) {
    int at = close;
    for (int depth = 1; depth > 0 && --at >= 0; ) {
      depth += at(at) == ')' || at(at) == ']' ? 1 : at(at) == '(' || at(at) == '[' ? -1 : 0;
    }
    return at;
  }

  private static boolean isInWord(char c) {
    return c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }

  private static int blankComment(String text, char[] chars, int start) {
    if (text.startsWith("/*", start)) {
      int close = text.indexOf("*/", start + 2);
      int end = blank(chars, start, close < 0 ? chars.length : close + 1, COMMENT);
      return close < 0 ? end : blank(chars, end, end + 1, ' ');
    }
    int end = start;
    while (text.startsWith("//", start) && !isAtLineEnd(text, end)) {
      end += Math.max(1, escapedLineEnd(text, end));
    }
    return blank(chars, start, end, COMMENT);
  }

  private static int blankLiteral(String text, char[] chars, int start) {
    int end = start + 1;
    while (!isAtLineEnd(text, end) && text.charAt(end) != text.charAt(start)) {
      end += text.charAt(end) == '\\' ? Math.max(2, escapedLineEnd(text, end)) : 1;
    }
    blank(chars, start, Math.min(end, chars.length), LITERAL);
    return isAtLineEnd(text, end) ? end : end + 1;
  }

  private static boolean isAtLineEnd(String text, int at) {
    return at >= text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }

  /** The length of a backslash with the line end after it, or 0. */
  private static int escapedLineEnd(String text, int at) {
    return text.startsWith("\\\r\n", at) ? 3 : text.startsWith("\\\n", at) ? 2 : 0;
  }

  /** Gives the offset at which to go on. */
  private static int blank(char[] chars, int start, int end, char with) {
    Arrays.fill(chars, start, end, with);
    return Math.max(end, start + 1);
  }
}
