package cldb.platform.sources;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The options with which a host has built a text. The text is not kept, and is known by its names.
 *
 * @param names see {@link #namesIn}
 * @param profile the device that was played, as a profile's JSON; empty for cldb's own
 */
public record HostBuild(Path directory, Set<String> names, String profile, String options) {
  /** Enough to tell programs apart, and quick to write. */
  private static final int MAX_NAMES = 2000;

  /** The functions that return nothing, as kernels do, and the files that the text includes. */
  public static Set<String> namesIn(String text) {
    Set<String> names = new TreeSet<>();
    for (int at = text.indexOf("void"); at >= 0 && names.size() < MAX_NAMES; ) {
      int start = skipBlanks(text, at + "void".length());
      int end = start;
      while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
        end++;
      }
      if (end > start && text.startsWith("(", skipBlanks(text, end))) {
        names.add(text.substring(start, end));
      }
      at = text.indexOf("void", end);
    }
    for (int end = text.indexOf(".cl");
        end >= 0 && names.size() < MAX_NAMES;
        end = text.indexOf(".cl", end + 1)) {
      int start = end;
      while (start > 0 && "\"</\\ \t\r\n.".indexOf(text.charAt(start - 1)) < 0) {
        start--;
      }
      if (text.startsWith(".cl\"", end) || text.startsWith(".cl>", end)) {
        names.add(text.substring(start, end).concat(".cl"));
      }
    }
    return names;
  }

  /** Whether a built text has at least half of a file's functions, so that it survives edits. */
  public static boolean resemble(Set<String> ofFile, Set<String> built) {
    List<String> functions = ofFile.stream().filter(name -> !name.contains(".")).toList();
    return !functions.isEmpty()
        && 2 * functions.stream().filter(built::contains).count() >= functions.size();
  }

  /** Whether the text has included a file of this name. */
  public boolean includes(Path file) {
    return names.contains(String.valueOf(file.getFileName()));
  }

  private static int skipBlanks(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }
}
