package cldb.platform.programs;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells from a program's text alone that it cannot call {@code printf}. A program for a real device
 * is not compiled here unless it must be, and the device may see other macros.
 */
final class PrintGuess {
  private static final String PRINTF = "printf";
  private static final Pattern SPLICE = Pattern.compile("(?:\\\\|\\?\\?/)[ \\t]*\\R");
  private static final Pattern OTHER_FILE =
      Pattern.compile("\\b(?:include(?:_next)?|import|imacros)\\b");
  private static final Pattern PASTE = Pattern.compile("##|%:%:|\\?\\?=");
  private static final Pattern PIECE = Pattern.compile("\\b[printf]{1,5}\\b");

  private PrintGuess() {}

  /** For the sources and the options together. It errs only towards true. */
  static boolean mayPrint(String text) {
    String spliced = SPLICE.matcher(text).replaceAll("");
    return spliced.contains(PRINTF)
        || OTHER_FILE.matcher(spliced).find()
        || (PASTE.matcher(spliced).find()
            && spells(
                PRINTF,
                PIECE
                    .matcher(spliced)
                    .results()
                    .map(MatchResult::group)
                    .collect(Collectors.toSet())));
  }

  private static boolean spells(String rest, Set<String> pieces) {
    return rest.isEmpty()
        || pieces.stream()
            .anyMatch(
                piece -> rest.startsWith(piece) && spells(rest.substring(piece.length()), pieces));
  }
}
