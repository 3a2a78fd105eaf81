package cldb.platform.launchfile;

/**
 * Reduces JSON as editors accept it to strict JSON. Gson's lenient mode will not do: it reads
 * {@code [1,]} as two elements and refuses a comma before a closing brace.
 */
final class JsonComments {
  private JsonComments() {}

  /** Replaces comments and trailing commas by spaces, so that every position stays as it was. */
  static String blankOut(String text) {
    char[] out = text.toCharArray();
    int lastToken = -1;
    boolean commaFollowsValue = false;
    int at = 0;
    while (at < out.length) {
      int commentEnd = commentEnd(text, at);
      char c = out[at];
      if (commentEnd > at) {
        for (; at < commentEnd; at++) {
          out[at] = out[at] == '\n' ? '\n' : ' ';
        }
      } else if (Character.isWhitespace(c)) {
        at++;
      } else {
        if ((c == '}' || c == ']') && commaFollowsValue) {
          out[lastToken] = ' ';
        }
        commaFollowsValue = c == ',' && lastToken >= 0 && "[{,:".indexOf(out[lastToken]) < 0;
        lastToken = at;
        at = c == '"' ? stringEnd(text, at) : at + 1;
      }
    }
    return new String(out);
  }

  private static int commentEnd(String text, int at) {
    if (text.startsWith("//", at)) {
      int end = at;
      while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
        end++;
      }
      return end;
    }
    if (text.startsWith("/*", at)) {
      int end = text.indexOf("*/", at + 2);
      return end < 0 ? text.length() : end + 2;
    }
    return at;
  }

  private static int stringEnd(String text, int quote) {
    int at = quote + 1;
    while (at < text.length() && text.charAt(at) != '"') {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }
}
