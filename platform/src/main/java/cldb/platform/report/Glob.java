package cldb.platform.report;

/**
 * Patterns in which {@code ?} is any character and {@code *} any number of them. The time is that
 * of the pattern's length times the text's, where a regular expression could take exponentially
 * long.
 */
final class Glob {
  private Glob() {}

  static boolean matches(String pattern, String text) {
    return matches(pattern, text, false);
  }

  /** Only {@code **} crosses folders, and a relative pattern need only match the path's end. */
  static boolean matchesPath(String pattern, String path) {
    return matches(pattern.replace('\\', '/'), path.replace('\\', '/'), true);
  }

  private static boolean matches(String pattern, String text, boolean isPath) {
    // Whether the pattern so far can end before each character.
    boolean[] ends = new boolean[text.length() + 1];
    for (int i = 0; i < ends.length; i++) {
      ends[i] = i == 0 || (isPath && text.charAt(i - 1) == '/');
    }
    int at = 0;
    while (at < pattern.length()) {
      if (isPath && pattern.startsWith("**/", at)) {
        skipFolders(ends, text);
        at += 3;
      } else if (pattern.charAt(at) == '*') {
        boolean crosses = !isPath || pattern.startsWith("**", at);
        for (int i = 1; i < ends.length; i++) {
          ends[i] |= ends[i - 1] && (crosses || text.charAt(i - 1) != '/');
        }
        at++;
      } else {
        take(pattern.charAt(at++), ends, text);
      }
    }
    return ends[text.length()];
  }

  private static void skipFolders(boolean[] ends, String text) {
    boolean begun = false;
    for (int i = 1; i < ends.length; i++) {
      begun |= ends[i - 1];
      ends[i] |= begun && text.charAt(i - 1) == '/';
    }
  }

  private static void take(char wanted, boolean[] ends, String text) {
    for (int i = text.length(); i > 0; i--) {
      ends[i] = ends[i - 1] && (wanted == '?' || wanted == text.charAt(i - 1));
    }
    ends[0] = false;
  }
}
