package cldb.platform.profile;

import cldb.frontend.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the names that a program may expect its device to define. It reads the text of all
 * branches, and a name too many does no harm.
 */
final class TestedMacros {
  private static final Pattern DIRECTIVE =
      Pattern.compile("#[ \\t]*+(?:(?:el)?if(?:n?def)?\\b|define[ \\t]++(\\w++))([^\\r\\n]*+)");
  private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*+");

  /** Such as {@code __AMDGCN_WAVEFRONT_SIZE}, which code uses with no test. */
  private static final Pattern RESERVED = Pattern.compile("\\b__[A-Z]\\w*+");

  /** The preprocessor's own words, and macros that differ from place to place or run to run. */
  private static final Pattern NEVER_ASKED =
      Pattern.compile(
          "defined|_Pragma|__has_\\w+|__is_\\w+|__building_module|__VA_\\w+"
              + "|__(CLDB|LINE|COUNTER|DATE|TIME|TIMESTAMP|INCLUDE_LEVEL|\\w*FILE\\w*|\\w*FUNCTION)__");

  private TestedMacros() {}

  static SortedSet<String> in(Collection<SourceFile> files) {
    Deque<String> pending = new ArrayDeque<>();
    Map<String, Set<String>> replacements = new HashMap<>();
    for (SourceFile file : files) {
      String text = file.text().replaceAll("\\\\\\r?\\n", "");
      add(RESERVED, text, pending);
      for (Matcher directive = DIRECTIVE.matcher(text); directive.find(); ) {
        String defined = directive.group(1);
        add(
            NAME,
            directive.group(2),
            defined == null
                ? pending
                : replacements.computeIfAbsent(defined, _ -> new HashSet<>()));
      }
    }
    SortedSet<String> tested = new TreeSet<>();
    while (!pending.isEmpty()) {
      String name = pending.pop();
      if (!NEVER_ASKED.matcher(name).matches() && tested.add(name)) {
        pending.addAll(replacements.getOrDefault(name, Set.of()));
      }
    }
    return tested;
  }

  private static void add(Pattern pattern, String text, Collection<String> names) {
    pattern.matcher(text).results().map(MatchResult::group).forEach(names::add);
  }
}
