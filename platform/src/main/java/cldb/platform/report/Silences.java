package cldb.platform.report;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.frontend.source.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comment {@code // cldb: ignore KIND, KIND}, which silences checks on its own line. */
public final class Silences {
  private static final Pattern DIRECTIVE =
      Pattern.compile("cldb:[ \\t]*ignore[ \\t]([\\w \\t,-]*)");

  private Silences() {}

  /** Tells whether a comment silences this fault. Either of a fault's two places may carry it. */
  public static boolean covers(Fault fault) {
    Fault.Related related = fault.related();
    return covers(fault.kind(), fault.span())
        || (related != null && covers(fault.kind(), related.span()));
  }

  /** Tells whether the line on which a span starts silences a kind. */
  public static boolean covers(CheckKind kind, Span span) {
    String line = span.file().lineText(span.line());
    for (Matcher found = DIRECTIVE.matcher(line); found.find(); ) {
      boolean isInComment =
          line.lastIndexOf("//", found.start()) >= 0
              || line.lastIndexOf("/*", found.start()) > line.lastIndexOf("*/", found.start());
      if (isInComment
          && (" " + found.group(1).replaceAll("[\\t,]", " ") + " ")
              .contains(" " + kind.id() + " ")) {
        return true;
      }
    }
    return false;
  }
}
