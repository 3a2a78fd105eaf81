package cldb.platform.sources.strings;

import java.util.List;

/**
 * One literal in a built text.
 *
 * @param literal its number in the file
 * @param starts where each stretch of the template begins in the built text's bare code
 */
record Match(int literal, Template template, List<Integer> starts) {
  int start() {
    return starts.getFirst();
  }

  int end() {
    return endOf(starts.size() - 1);
  }

  int endOf(int stretch) {
    return starts.get(stretch) + template.stretches.get(stretch).length();
  }
}
