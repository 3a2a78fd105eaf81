package cldb.platform.sources.strings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Matches templates against a built text. A field takes as little as it can. Its brackets must be
 * balanced, and it holds whole statements only where a statement may begin.
 */
final class TemplateMatcher {
  /** About a tenth of a second. Strings that are all alike could otherwise take for ever. */
  private static final long MAX_STEPS = 50_000_000;

  private final BareCode built;
  private final String text;

  /** How many brackets are open before each character. */
  private final int[] depths;

  private long steps;

  TemplateMatcher(BareCode built) {
    this.built = built;
    this.text = built.text;
    depths = new int[text.length() + 1];
    int quotedEnd = 0;
    for (int i = 0; i < text.length(); i++) {
      int change = 0;
      if (built.offset(i) >= quotedEnd) {
        quotedEnd = BareCode.endOfQuoted(built.original, built.offset(i));
        char c = text.charAt(i);
        change = "({[".indexOf(c) >= 0 ? 1 : ")}]".indexOf(c) >= 0 ? -1 : 0;
      }
      // The branches of an #if may each open or close the same bracket.
      depths[i + 1] = Math.max(0, depths[i] + change);
    }
  }

  int depth(int index) {
    return depths[index];
  }

  /** Whether it has given up, so that a match may have been missed. */
  boolean isSpent() {
    return steps > MAX_STEPS;
  }

  /** Counts other work against the same limit. */
  void charge(int work) {
    steps += work;
  }

  /** The next place of some code, or -1. */
  int indexOf(String code, int from) {
    int found = isSpent() ? -1 : text.indexOf(code, from);
    steps += 1 + ((found < 0 ? text.length() : found) - from) / 16;
    return found;
  }

  /** The start of the declaration or statement that an index lies in, on its line. */
  int boundaryBefore(int index) {
    int at = index;
    while (!built.isBoundary(at)) {
      at--;
      steps++;
    }
    return at;
  }

  /**
   * The next place for some code after a filling that begins at {@code start}, or -1. The places up
   * to {@code after} have been tried.
   */
  int afterFilling(int start, String code, int after) {
    boolean takesStatements =
        built.isBoundary(start)
            || text.charAt(start - 1) == ')'
            || text.startsWith("else", start - 4);
    for (int at = Math.max(start, after); at < text.length() && !isSpent(); at++, steps++) {
      if (depths[at] < depths[start]) {
        return -1;
      }
      if (at > after && depths[at] == depths[start] && text.startsWith(code, at)) {
        return at;
      }
      if (text.charAt(at) == ';' && !takesStatements) {
        return -1;
      }
    }
    return -1;
  }

  /** The template from an index on. A field at its end is left empty. */
  Optional<Match> match(int literal, Template template, int start) {
    List<String> stretches = template.stretches;
    steps += 10;
    if (!text.startsWith(stretches.getFirst(), start)) {
      return Optional.empty();
    }
    var starts = new ArrayList<Integer>(List.of(start));
    int tried = -1;
    while (starts.size() < stretches.size()) {
      int done = starts.size() - 1;
      int end = starts.get(done) + stretches.get(done).length();
      String next = stretches.get(done + 1);
      int found = next.isEmpty() ? end : afterFilling(end, next, tried);
      steps += 10 + next.length() / 16;
      if (found >= 0) {
        starts.add(found);
        tried = -1;
      } else if (done == 0) {
        return Optional.empty();
      } else {
        tried = starts.removeLast();
      }
    }
    return Optional.of(new Match(literal, template, starts));
  }
}
