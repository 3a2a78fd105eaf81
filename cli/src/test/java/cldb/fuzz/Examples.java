package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's own files, as the stuff of seeds and dictionaries. */
final class Examples {
  private static final Path ROOT = Path.of(System.getProperty("cldb.root"));

  /** The seeds of languages of which the project has no files elsewhere. */
  static final String SEEDS = "cli/src/test/resources/fuzz";

  private Examples() {}

  /** The text of each file under {@code folder} whose name matches {@code glob}. */
  static List<String> files(String folder, String glob) throws IOException {
    PathMatcher matcher = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
    List<String> texts = new ArrayList<>();
    try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
      for (Path file : all.filter(path -> matcher.matches(path.getFileName())).sorted().toList()) {
        texts.add(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    if (texts.isEmpty()) {
      throw new IOException("there is no " + glob + " in " + folder);
    }
    return texts;
  }

  /** The first group of each match of {@code regex} in those files, once each. */
  static List<String> matches(String folder, String glob, String regex) throws IOException {
    Pattern pattern = Pattern.compile(regex);
    List<String> found =
        files(folder, glob).stream()
            .flatMap(text -> pattern.matcher(text).results())
            .map(match -> match.group(1))
            .distinct()
            .toList();
    if (found.isEmpty()) {
      throw new IOException("nothing matches " + regex + " in " + glob + " of " + folder);
    }
    return found;
  }

  /** The string literals of Java files that hold no space: the words that a parser looks for. */
  static List<String> literals(String folder, String glob) throws IOException {
    return matches(folder, glob, "\"([^\\s\"\\\\]+)\"");
  }

  /** The lines of a file among the {@link #SEEDS}, less its comments. */
  static List<String> lines(String name) throws IOException {
    return files(SEEDS, name).getFirst().lines().filter(line -> !line.matches("(#.*)?")).toList();
  }

  /** Each of those lines as an input, in which {@code ;;} parts the lines. */
  static List<byte[]> sessions(String name) throws IOException {
    return bytes(
        lines(name).stream()
            .map(line -> line.replace(" ;; ", "\n").replace("\\r\\n", "\r\n"))
            .toList());
  }

  /** The keywords, operators, attributes and built-in types of OpenCL C. */
  static List<String> languageWords() throws IOException {
    String sources = "opencl-c-grammar/src/main";
    List<String> words = new ArrayList<>(matches(sources, "*.g4", "'([^\\s']+)'"));
    words.addAll(literals(sources + "/java/cldb/frontend/check", "*.java"));
    words.addAll(literals(sources + "/java/cldb/frontend/syntax", "*.java"));
    return words.stream().map(word -> word + " ").toList();
  }

  static List<byte[]> bytes(List<String> texts) {
    return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
  }
}
