package cldb.frontend.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A text with all that hosts and editors change in passing taken out: line ends, indentation, NULs,
 * and characters outside ASCII, which differ with the encoding. Its lines are those of the
 * original, so a match in plain text is a match of lines.
 */
public final class PlainText {
  /** Shorter lines, such as a lone brace, say nothing about where a text came from. */
  private static final int TELLING_LENGTH = 8;

  private final SourceFile lines;

  public PlainText(String original) {
    var plain = new StringBuilder(original.length());
    original.lines().forEach(line -> plain.append(plainLine(line)).append('\n'));
    lines = SourceFile.of("", plain.toString());
  }

  public static String plainLine(String line) {
    var plain = new StringBuilder(line.length());
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c > 0 && c < 0x80) {
        plain.append(c);
      }
    }
    return plain.toString().strip();
  }

  private int lineCount() {
    return lines.lineCount() - 1;
  }

  /** For each place that holds all of {@code part}, what to add to its line numbers. */
  public List<Integer> shiftsOf(PlainText part) {
    String wanted = part.lines.text().strip();
    if (wanted.isEmpty()) {
      return List.of();
    }
    int firstLine = part.lines.lineAt(part.lines.text().indexOf(wanted.charAt(0)));
    var shifts = new ArrayList<Integer>();
    String text = lines.text();
    for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length())) {
      shifts.add(lines.lineAt(at) - firstLine);
    }
    return shifts;
  }

  /** The first line of {@code part} from which it is no longer found here. */
  public int firstLineMissing(PlainText part) {
    int found = 0;
    int missing = part.lineCount();
    while (missing - found > 1) {
      int middle = (found + missing) >>> 1;
      String start = part.lines.text().substring(0, part.lines.lineStart(middle + 1));
      if (lines.text().contains(start.stripLeading())) {
        found = middle;
      } else {
        missing = middle;
      }
    }
    return Math.max(missing, 1);
  }

  /** Whether most lines of {@code other} are here too, as in another version of one file. */
  public boolean resembles(PlainText other) {
    Set<String> here = lines.text().lines().collect(Collectors.toSet());
    List<String> telling =
        other.lines.text().lines().filter(line -> line.length() >= TELLING_LENGTH).toList();
    return 2 * telling.stream().filter(here::contains).count() > telling.size();
  }
}
