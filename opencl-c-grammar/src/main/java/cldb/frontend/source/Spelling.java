package cldb.frontend.source;

import java.util.Locale;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
  /** Nobody types a longer name, and comparing two takes the square of their length. */
  private static final int LONGEST = 100;

  private Spelling() {}

  /** {@code "; did you mean 'x'?"} for the nearest candidate, or nothing when none is near. */
  public static String suggestion(String wrong, Iterable<String> candidates) {
    if (wrong.length() > LONGEST) {
      return "";
    }
    String best = null;
    int bestDistance = (wrong.length() + 1) / 3 + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wrong.length()) > bestDistance || candidate.equals(wrong)) {
        continue;
      }
      int distance = distance(wrong.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (distance < bestDistance
          || (distance == bestDistance && best != null && candidate.compareTo(best) < 0)) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return best == null ? "" : "; did you mean '" + best + "'?";
  }

  /** Edits between two words, where swapping neighbours is one edit. */
  private static int distance(String a, String b) {
    int[] older = new int[b.length() + 1];
    int[] previous = new int[b.length() + 1];
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] spare = older;
      older = previous;
      previous = row;
      row = spare;
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replace, Math.min(previous[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], older[j - 2] + 1);
        }
      }
    }
    return row[b.length()];
  }
}
