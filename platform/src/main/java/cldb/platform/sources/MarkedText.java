package cldb.platform.sources;

import cldb.frontend.source.PlainText;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A built text with {@code #line} directives. The tools that write those drop comments and blanks,
 * and a C preprocessor expands macros too.
 */
final class MarkedText {
  private static final Pattern PREPROCESSORS_MARKER = Pattern.compile("(?m)^# \\d+ \"");
  private static final Pattern COMMENT = Pattern.compile("//.*|/\\*.*?(\\*/|$)");
  private static final Pattern NAME = Pattern.compile("\\b[A-Za-z_]\\w*");

  private final SourceFile built;

  /** Empty unless this is a preprocessor's output, in which a name that is gone was a macro. */
  private final Set<String> namesLeft;

  MarkedText(SourceFile built) {
    this.built = built;
    this.namesLeft =
        PREPROCESSORS_MARKER.matcher(built.text()).find()
            ? namesIn(built.text()).collect(Collectors.toSet())
            : Set.of();
  }

  /** Whether the file has the span's line where the directive says. */
  boolean cameFrom(Span span, SourceFile file) {
    int line = span.presumedLine();
    if (line < 1 || line > file.lineCount()) {
      return false;
    }
    String own = code(file.lineText(line));
    return own.replaceAll("\\s", "").equals(code(built.lineText(span.line())).replaceAll("\\s", ""))
        || (!namesLeft.isEmpty() && !namesIn(own).allMatch(namesLeft::contains));
  }

  private static String code(String line) {
    return COMMENT.matcher(PlainText.plainLine(line)).replaceAll(" ");
  }

  private static Stream<String> namesIn(String text) {
    return NAME.matcher(text).results().map(MatchResult::group);
  }
}
