package cldb.frontend.preprocess;

import java.util.Arrays;

/**
 * Source text with no backslash-newlines or trigraphs, and the way back to the original offsets.
 */
final class SplicedText {
  /** Zeros after the text, which let the lexer look ahead with no test for the end. */
  private static final int PADDING = 4;

  final char[] chars;
  final int length;
  private int[] positions = new int[8];
  private int[] removed = new int[8];
  private int count;

  SplicedText(String text) {
    chars = new char[text.length() + PADDING];
    int from = 0;
    int to = 0;
    int backslash = text.indexOf('\\');
    int marks = text.indexOf("??");
    while (backslash >= 0 || marks >= 0) {
      boolean isBackslash = marks < 0 || (backslash >= 0 && backslash < marks);
      int at = isBackslash ? backslash : marks;
      char meaning = isBackslash ? '\\' : trigraphAt(text, at);
      int end = at + (isBackslash ? 1 : 3);
      int after = meaning == '\\' ? endOfSplice(text, end) : -1;
      if (after >= 0 || (!isBackslash && meaning != 0)) {
        text.getChars(from, at, chars, to);
        to += at - from;
        if (after < 0) {
          chars[to++] = meaning;
        }
        from = Math.max(after, end);
        addSplice(to, from - to);
      }
      if (isBackslash) {
        backslash = text.indexOf('\\', at + 1);
      } else {
        marks = text.indexOf("??", at + 1);
      }
    }
    text.getChars(from, text.length(), chars, to);
    length = to + text.length() - from;
  }

  /** How many splices lie at or before {@code position}, given that {@code known} of them do. */
  int splicesUpTo(int position, int known) {
    int splices = known;
    while (splices < count && positions[splices] <= position) {
      splices++;
    }
    return splices;
  }

  /** The characters that the first {@code splices} splices took out. */
  int removedBy(int splices) {
    return splices == 0 ? 0 : removed[splices - 1];
  }

  private void addSplice(int position, int total) {
    if (count == positions.length) {
      positions = Arrays.copyOf(positions, count * 2);
      removed = Arrays.copyOf(removed, count * 2);
    }
    positions[count] = position;
    removed[count++] = total;
  }

  /** The character that the two question marks and the next stand for, or 0. */
  private static char trigraphAt(String text, int at) {
    int index = at + 2 < text.length() ? "=(/)'<!>-".indexOf(text.charAt(at + 2)) : -1;
    return index < 0 ? 0 : "#[\\]^{|}~".charAt(index);
  }

  /** Blanks may stand between the backslash and the line's end, as clang allows. */
  private static int endOfSplice(String text, int from) {
    int at = from;
    while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
      at++;
    }
    if (text.startsWith("\r\n", at)) {
      return at + 2;
    }
    return text.startsWith("\n", at) || text.startsWith("\r", at) ? at + 1 : -1;
  }
}
