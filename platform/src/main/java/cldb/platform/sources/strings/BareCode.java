package cldb.platform.sources.strings;

import java.util.Arrays;

/**
 * OpenCL C without what hosts add and drop in passing: blanks, comments, backslashes, and
 * characters outside ASCII. Each character that is left knows its offset in the original.
 */
public final class BareCode {
  final String original;
  final String text;
  private final int[] offsets;

  public BareCode(String original) {
    this.original = original;
    var bare = new StringBuilder();
    int[] found = new int[original.length()];
    for (int at = 0; at < original.length(); ) {
      int end = endOfComment(original, at);
      boolean isCode = end == at;
      end = isCode ? endOfQuoted(original, at) : end;
      for (; isCode && at < end; at++) {
        char c = original.charAt(at);
        if (c == Literal.FIELD || (c > ' ' && c < 0x7F && c != '\\')) {
          found[bare.length()] = at;
          bare.append(c);
        }
      }
      at = end;
    }
    text = bare.toString();
    offsets = Arrays.copyOf(found, text.length());
  }

  /** The end of the comment that starts at an offset, or that offset. */
  public static int endOfComment(String text, int at) {
    if (text.charAt(at) != '/') {
      return at;
    }
    if (text.startsWith("/*", at)) {
      int end = text.indexOf("*/", at + 2);
      return end < 0 ? text.length() : end + 2;
    }
    return text.startsWith("//", at) ? endOfLine(text, at) : at;
  }

  /** The end of the string or character constant that starts at an offset, or the next offset. */
  public static int endOfQuoted(String text, int at) {
    char quote = text.charAt(at);
    if (quote != '"' && quote != '\'') {
      return at + 1;
    }
    int end = at + 1;
    while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\n') {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return Math.min(end + 1, text.length());
  }

  static int endOfLine(String text, int at) {
    int end = at;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  int length() {
    return text.length();
  }

  int offset(int index) {
    return offsets[index];
  }

  /** The index of the first character at or after an offset. */
  int indexAt(int offset) {
    int found = Arrays.binarySearch(offsets, offset);
    return found >= 0 ? found : -found - 1;
  }

  /** Whether a statement or a declaration may begin at an index, or end before it. */
  boolean isBoundary(int index) {
    if (index == 0 || index == length() || ";{}".indexOf(text.charAt(index - 1)) >= 0) {
      return true;
    }
    return original.indexOf('\n', offsets[index - 1], offsets[index]) >= 0;
  }

  /** The original of some characters, with all that lies between them. */
  String originalOf(int from, int to) {
    return from == to ? "" : original.substring(offsets[from], offsets[to - 1] + 1);
  }
}
