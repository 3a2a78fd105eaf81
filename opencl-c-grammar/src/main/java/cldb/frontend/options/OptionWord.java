package cldb.frontend.options;

import java.util.ArrayList;
import java.util.List;

/**
 * One word of a build option string.
 *
 * @param raw the word as written
 * @param value the word without its quotes
 */
record OptionWord(String raw, String value) {

  /**
   * Splits at white space outside quotes. A backslash escapes only a space or a double quote, so
   * that Windows paths survive, and a quote that is never closed is an ordinary character.
   */
  static List<OptionWord> split(String text) {
    List<OptionWord> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      int start = at;
      StringBuilder value = new StringBuilder();
      while (at < text.length() && text.charAt(at) > ' ') {
        at = readPiece(text, at, value);
      }
      if (at == start) {
        at++;
      } else {
        words.add(new OptionWord(text.substring(start, at), value.toString()));
      }
    }
    return words;
  }

  private static int readPiece(String text, int at, StringBuilder value) {
    char c = text.charAt(at);
    if (text.startsWith("\\\"", at)
        || (text.startsWith("\\ ", at) && !text.startsWith("\\ -", at))) {
      value.append(text.charAt(at + 1));
      return at + 2;
    }
    int close = c == '"' ? closingQuote(text, at) : c == '\'' ? text.indexOf(c, at + 1) : -1;
    boolean characterConstant = c == '\'' && close == at + 2 && !value.isEmpty();
    if (close < 0 || characterConstant) {
      int end = characterConstant ? close + 1 : at + 1;
      value.append(text, at, end);
      return end;
    }
    String quoted = text.substring(at + 1, close);
    value.append(c == '"' ? quoted.replace("\\\"", "\"") : quoted);
    return close + 1;
  }

  /** Escaped quotes come in pairs. One that would open at a word's end closes {@code "C:\dir\"}. */
  private static int closingQuote(String text, int open) {
    boolean inEscapedPair = false;
    for (int at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
      boolean endsWord = at + 1 == text.length() || text.charAt(at + 1) <= ' ';
      if (text.charAt(at - 1) != '\\' || (endsWord && !inEscapedPair && at != open + 2)) {
        return at;
      }
      inEscapedPair = !inEscapedPair;
    }
    return -1;
  }
}
