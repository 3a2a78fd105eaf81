package cldb.platform.report;

import cldb.engine.fault.CheckKind;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comment {@code // cldb: ignore KIND, KIND}, which silences checks on its own line. */
final class IgnoreComments {
  private static final Pattern DIRECTIVE =
      Pattern.compile("cldb:[ \\t]*ignore[ \\t]([\\w \\t,-]*)");

  /**
   * Each file is read once, since a generated kernel can be one line with a fault in every word.
   */
  private static final Map<SourceFile, Set<Silence>> SILENCED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private record Silence(int line, String kind) {}

  private IgnoreComments() {}

  /** Tells whether the line on which a span starts silences a kind. */
  static boolean covers(CheckKind kind, Span span) {
    return SILENCED
        .computeIfAbsent(span.file(), IgnoreComments::silencedIn)
        .contains(new Silence(span.line(), kind.id()));
  }

  private static Set<Silence> silencedIn(SourceFile file) {
    var silenced = new HashSet<Silence>();
    for (int number = 1; number <= file.lineCount(); number++) {
      String line = file.lineText(number);
      for (Matcher found = DIRECTIVE.matcher(line); found.find(); ) {
        boolean isInComment =
            line.lastIndexOf("//", found.start()) >= 0
                || line.lastIndexOf("/*", found.start()) > line.lastIndexOf("*/", found.start());
        if (isInComment) {
          for (String kind : found.group(1).split("[ \\t,]", -1)) {
            silenced.add(new Silence(number, kind));
          }
        }
      }
    }
    return silenced;
  }
}
