package cldb.platform.sources;

import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.platform.sources.strings.BareCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A built text as it is shown where no file holds it. One that the host has run together, or split
 * into single words, gets a line for each statement. Only its blanks change.
 */
public final class FormattedText {
  private static final Pattern LINE_DIRECTIVE = Pattern.compile("#[ \\t]*(line\\b|\\d)");
  private static final int CROWDED_LINE = 12;
  private static final int MAX_INDENT = 32;

  /** A word, a string, a comment, a directive or one other character. */
  private record Token(int start, int end, char first, boolean startsLine, boolean followsBlank) {}

  private final SourceFile built;
  private final SourceFile shown;

  /** Where each token starts in the two texts. Empty if they are the same. */
  private final int[] builtStarts;

  private final int[] shownStarts;

  public FormattedText(SourceFile built) {
    this.built = built;
    List<Token> tokens = LINE_DIRECTIVE.matcher(built.text()).find() ? List.of() : tokens();
    boolean isSplit = isSplit(tokens);
    if (!isSplit && !isRunTogether(tokens)) {
      tokens = List.of();
    }
    builtStarts = tokens.stream().mapToInt(Token::start).toArray();
    shownStarts = new int[tokens.size()];
    shown =
        tokens.isEmpty()
            ? built
            : new SourceFile(built.name(), built.path().orElse(null), format(tokens, isSplit));
  }

  public SourceFile text() {
    return shown;
  }

  /** A span of the built text, in the text that is shown. */
  public Span show(Span span) {
    if (builtStarts.length == 0) {
      return span;
    }
    int start = shownOffset(span.start());
    int end = span.end() > span.start() ? shownOffset(span.end() - 1) + 1 : start;
    return new Span(shown, start, Math.min(end, shown.text().length()), null, span.macro());
  }

  private int shownOffset(int offset) {
    int found = Arrays.binarySearch(builtStarts, offset);
    int token = Math.max(0, found >= 0 ? found : -found - 2);
    int limit = token + 1 < shownStarts.length ? shownStarts[token + 1] : shown.text().length();
    return Math.min(limit, shownStarts[token] + Math.max(0, offset - builtStarts[token]));
  }

  private List<Token> tokens() {
    String text = built.text();
    var tokens = new ArrayList<Token>();
    boolean startsLine = true;
    for (int at = 0, lastEnd = 0; at < text.length(); ) {
      char c = text.charAt(at);
      if (c <= ' ') {
        startsLine |= c == '\n' || c == '\r';
        at++;
        continue;
      }
      int end = Math.max(BareCode.endOfComment(text, at), BareCode.endOfQuoted(text, at));
      while (end < text.length() && isWordPart(c) && isWordPart(text.charAt(end))) {
        end++;
      }
      while (c == '#' && startsLine && end < text.length() && !endsDirective(text, end)) {
        end = Math.max(BareCode.endOfComment(text, end), end + 1);
      }
      tokens.add(new Token(at, end, c, startsLine, at > lastEnd));
      startsLine = false;
      at = end;
      lastEnd = end;
    }
    return tokens;
  }

  private static boolean endsDirective(String text, int at) {
    return text.charAt(at) == '\n'
        && !text.startsWith("\\", at - 1)
        && !text.startsWith("\\\r", at - 2);
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_';
  }

  /** Most statements in braces share their line with one before, or very many share one. */
  private static boolean isRunTogether(List<Token> tokens) {
    int statements = 0;
    int sharing = 0;
    int onLine = 0;
    int braces = 0;
    int parentheses = 0;
    for (Token token : tokens) {
      onLine = token.startsLine ? 0 : onLine;
      braces += token.first == '{' ? 1 : token.first == '}' ? -1 : 0;
      parentheses += token.first == '(' ? 1 : token.first == ')' ? -1 : 0;
      if (token.first == ';' && braces > 0 && parentheses <= 0) {
        statements++;
        sharing += onLine++ > 0 ? 1 : 0;
        if (onLine == CROWDED_LINE) {
          return true;
        }
      }
    }
    return sharing > 0 && 2 * sharing >= statements;
  }

  /** Hardly a word has another on its line after a blank. */
  private static boolean isSplit(List<Token> tokens) {
    long lines = tokens.stream().filter(Token::startsLine).count();
    long blanks = tokens.stream().filter(token -> token.followsBlank && !token.startsLine).count();
    return lines > 4 * blanks + 4 && tokens.stream().anyMatch(token -> token.first == '{');
  }

  private String format(List<Token> tokens, boolean isSplit) {
    var out = new StringBuilder();
    // For each open bracket, whether it is a block's.
    Deque<Boolean> open = new ArrayDeque<>();
    int indent = 0;
    boolean breaks = false;
    String before = "";
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String word = built.text().substring(token.start, token.end);
      boolean endsBlock = ")]}".indexOf(token.first) >= 0 && Boolean.TRUE.equals(open.poll());
      indent -= endsBlock ? 1 : 0;
      boolean isDirective = token.first == '#' && token.startsLine;
      boolean goesOn = before.equals("}") && (word.equals("else") || word.equals(";"));
      boolean isRemark = word.startsWith("//") && !token.startsLine;
      if (i > 0 && ((breaks && !goesOn && !isRemark) || endsBlock || isDirective)) {
        out.append(before.equals("}") && open.isEmpty() && !endsBlock ? "\n\n" : "\n");
        out.append(isDirective ? "" : "  ".repeat(Math.min(indent, MAX_INDENT)));
      } else if (i > 0 && token.followsBlank && !(isSplit && areClose(before, word))) {
        out.append(' ');
      }
      shownStarts[i] = out.length();
      out.append(word);
      boolean isAmongStatements = !Boolean.FALSE.equals(open.peek());
      boolean opensBlock = token.first == '{' && isAmongStatements && !before.equals("=");
      if ("([{".indexOf(token.first) >= 0) {
        open.push(opensBlock);
        indent += opensBlock ? 1 : 0;
      }
      breaks =
          opensBlock
              || endsBlock
              || isDirective
              || word.startsWith("//")
              || (token.first == ';' && isAmongStatements);
      before = word;
    }
    return out.append('\n').toString();
  }

  /** Whether people write no blank between two tokens. */
  private static boolean areClose(String before, String word) {
    boolean isName = isWordPart(before.charAt(0)) && !before.matches("if|for|while|switch|return");
    return "([.".contains(before) || ",;)].".contains(word) || (isName && "([".contains(word));
  }
}
