package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the strings of a host's source, and the arguments of macros that may make strings of them.
 * Strings that stand side by side, or with a {@code +} between, are one literal. It knows no more
 * of a language than its comments and quotes.
 */
final class HostScanner {
  private static final Pattern CHARACTER =
      Pattern.compile("'(\\\\[^\\n][^'\\n]{0,8}|[^'\\\\\\n])'");
  private static final Pattern RAW_OPENING = Pattern.compile("\"([^\\s()\\\\\"]{0,16})\\(");
  private static final Pattern NUMERIC_ESCAPE =
      Pattern.compile("([0-7]{1,3})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})");
  private static final Pattern MACRO_NAME = Pattern.compile("[^a-z]+|.*[sS]tringi?[fz].*");
  private static final Pattern PREFIX = Pattern.compile("(?i)[rbfu]{1,2}|(u8|[lu])r?|[$@]{1,2}");
  private static final Pattern REPLACING = Pattern.compile("(?i)(replace\\w*|\\bsub)\\((\\w+,)?$");
  private static final int MAX_LEAD = 200;

  final List<Literal> literals = new ArrayList<>();

  /** Words that the host may replace: its own macros, and what it passes to {@code replace}. */
  final Set<String> placeholders = new HashSet<>();

  /** Literals that a library may put into a kernel of its own. */
  final Set<Literal> operations = new HashSet<>();

  private final String text;
  private final boolean isScript;
  private final boolean isRust;
  private final boolean isJavaScript;
  private final boolean hasRawBlocks;
  private final Set<String> stringifiers = new HashSet<>();
  private final StringBuilder lead = new StringBuilder();
  private boolean mayJoin;
  private int at;

  /** The end of the latest macro's argument. Those inside it are part of its text. */
  private int argumentEnd;

  /** The open parentheses of a call such as PyOpenCL's {@code ElementwiseKernel}. */
  private int generatorDepth;

  HostScanner(String fileName, String text) {
    this.text = text;
    String name = fileName.toLowerCase(Locale.ROOT);
    isScript = name.matches("(?s).*\\.(py|pyw|pyx|jl|rb)") || text.startsWith("#!/");
    isRust = name.endsWith(".rs");
    isJavaScript = name.matches("(?s).*\\.[cm]?[jt]s");
    hasRawBlocks = name.matches("(?s).*\\.(kts?|scala|cs|fsx?|nim)");
    while (at < text.length()) {
      next();
    }
  }

  private void next() {
    char c = text.charAt(at);
    int commentEnd =
        isScript ? (c == '#' ? BareCode.endOfLine(text, at) : at) : BareCode.endOfComment(text, at);
    if (commentEnd > at) {
      at = commentEnd;
    } else if (isQuote(c)) {
      string("");
    } else if (c == '\'') {
      Matcher character = CHARACTER.matcher(text).region(at, text.length());
      at = character.lookingAt() ? character.end() : at + 1;
      lead.append(c);
    } else if (isWordPart(c)) {
      word();
    } else {
      countParentheses(c);
      if (c > ' ' && c != '\\') {
        lead.append(c);
      }
      at++;
    }
  }

  private void countParentheses(char c) {
    if (c == '(' && (generatorDepth > 0 || (isScript && leadEndsWith("Kernel")))) {
      generatorDepth++;
    } else if (c == ')' && generatorDepth > 0) {
      generatorDepth--;
    }
  }

  private boolean leadEndsWith(String code) {
    return lead.length() >= code.length() && lead.indexOf(code, lead.length() - code.length()) >= 0;
  }

  private boolean isQuote(char c) {
    return c == '"' || (c == '\'' && (isScript || isJavaScript)) || (c == '`' && !isScript);
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$' || c == '@';
  }

  private void word() {
    int start = at;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    String word = text.substring(start, at);
    int quote = at;
    while (isRust && quote < text.length() && text.charAt(quote) == '#') {
      quote++;
    }
    if (quote < text.length() && isQuote(text.charAt(quote)) && PREFIX.matcher(word).matches()) {
      at = quote;
      string(text.substring(start, quote));
      return;
    }
    boolean isDefined = leadEndsWith("#define");
    lead.append(word);
    if (isDefined) {
      placeholders.add(word);
    } else if (!isScript && start >= argumentEnd) {
      macroArgument(word);
    }
  }

  /** The argument is scanned on as code too, since the macro may be of another kind. */
  private void macroArgument(String name) {
    int open = text.startsWith("!", at) ? at + 1 : at;
    while (open < text.length() && text.charAt(open) <= ' ') {
      open++;
    }
    if (!text.startsWith("(", open)
        || !(placeholders.contains(name) || MACRO_NAME.matcher(name).matches())) {
      return;
    }
    var argument = new Literal(takeLead());
    int depth = 0;
    int end = open + 1;
    while (end < text.length() && (depth > 0 || text.charAt(end) != ')')) {
      char c = text.charAt(end);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      int next = Math.max(BareCode.endOfComment(text, end), BareCode.endOfQuoted(text, end));
      if (text.startsWith("\\n", end)) {
        argument.add('\n', end); // the way to give a directive its own line
        end += 2;
      }
      for (; end < next; end++) {
        argument.add(text.charAt(end), end);
      }
    }
    argumentEnd = end;
    if (argument.text().contains(";") || argument.text().contains("{")) {
      stringifiers.add(name);
    }
    if (stringifiers.contains(name) || name.length() == 1) {
      literals.add(argument);
      mayJoin = false;
    } else {
      lead.append(argument.lead);
    }
  }

  private void string(String prefix) {
    String letters = prefix.toLowerCase(Locale.ROOT);
    char quote = text.charAt(at);
    String closing = String.valueOf(quote);
    boolean isRaw = letters.contains("r") || letters.contains("@") || quote == '`';
    Matcher raw = RAW_OPENING.matcher(text).region(at, text.length());
    if (!isScript && prefix.endsWith("R") && raw.lookingAt()) {
      closing = ")" + raw.group(1) + '"';
    } else if (prefix.contains("#")) {
      closing += prefix.substring(prefix.indexOf('#'));
      at -= closing.length() - 1; // the hashes lie behind already
    } else if (text.startsWith(closing.repeat(3), at)
        && (isScript || hasRawBlocks || endsLine(at + 3))) {
      closing = closing.repeat(3);
      isRaw |= hasRawBlocks;
    }
    at += closing.length();
    var string = new Literal(takeLead());
    contents(string, closing, isRaw, letters.contains("f") || letters.contains("$"));
    keep(string);
  }

  private boolean endsLine(int from) {
    return text.substring(from, BareCode.endOfLine(text, from)).isBlank();
  }

  private void contents(Literal string, String closing, boolean isRaw, boolean hasFields) {
    boolean spansLines = closing.length() > 1 || isRust || (isRaw && !isScript);
    while (at < text.length() && !text.startsWith(closing, at)) {
      char c = text.charAt(at);
      if (c == '\n' && !spansLines) {
        return;
      }
      if (c == '\\' && at + 1 < text.length() && !isRaw) {
        escape(string);
      } else if (c == '\\' && isScript && text.startsWith(closing.substring(0, 1), at + 1)) {
        string.add(c, at++);
        string.add(text.charAt(at), at++);
      } else if (hasFields && (text.startsWith("{{", at) || text.startsWith("}}", at))) {
        string.add(c, at);
        at += 2;
      } else if (hasFields && c == '{') {
        field(string);
      } else {
        string.add(c, at++);
        // In a raw string too, an escaped backslash does not escape a quote.
        if (c == '\\' && isScript && text.startsWith("\\", at)) {
          string.add(c, at++);
        }
      }
    }
    at = Math.min(text.length(), at + closing.length());
  }

  private void field(Literal string) {
    int start = at;
    int depth = 0;
    do {
      char c = text.charAt(at);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      at = BareCode.endOfQuoted(text, at);
    } while (depth > 0 && at < text.length());
    string.addField(text.substring(start, at), start);
  }

  private void escape(Literal string) {
    int start = at;
    char c = text.charAt(at + 1);
    Matcher number = NUMERIC_ESCAPE.matcher(text).region(at + 1, text.length());
    if (number.lookingAt()) {
      String digits = number.group(1) != null ? number.group() : number.group().substring(1);
      string.add((char) Integer.parseInt(digits, number.group(1) != null ? 8 : 16), start);
      at = number.end();
      return;
    }
    at += text.startsWith("\r\n", at + 1) ? 3 : 2;
    int known = "ntrfvs\\\"'".indexOf(c);
    if (known >= 0) {
      string.add("\n\t\r   \\\"'".charAt(known), start);
    } else if (c != '\n' && c != '\r') {
      string.add('\\', start);
      string.add(c, start + 1);
    }
  }

  private void keep(Literal string) {
    if (REPLACING.matcher(string.lead).find()) {
      placeholders.add(string.text());
    }
    if (text.startsWith(".join(", at)) {
      lead.append(string.lead).append("separator");
    } else if (mayJoin && (string.lead.isEmpty() || string.lead.equals("+"))) {
      literals.getLast().addAll(string, 0, string.length());
    } else {
      literals.add(string);
      if (generatorDepth > 0) {
        operations.add(string);
      }
      mayJoin = true;
    }
  }

  private String takeLead() {
    String code = lead.substring(Math.max(0, lead.length() - MAX_LEAD));
    lead.setLength(0);
    return code;
  }
}
