package cldb.platform.launchfile;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads Oclgrind's {@code .sim} format: the source, the kernel, three global and three local sizes,
 * and for each argument a header in angle brackets and perhaps its values.
 */
final class SimFile {
  /** With few enough digits for a long. */
  static final String POSITIVE_NUMBER = "0*[1-9]\\d{0,17}";

  private static final Pattern TOKEN = Pattern.compile("#.*|[<>]|[^\\s<>#]+");

  /** A word and its place, as {@code file:line:column}. */
  record Word(String text, String file, int line, int column) {
    LaunchFileException error(String problem) {
      return new LaunchFileException(file + ":" + line + ":" + column, problem);
    }
  }

  private final Path file;
  private final Deque<Word> words = new ArrayDeque<>();

  SimFile(String text, Path file) {
    this.file = file;
    String name = file.toString();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      for (Matcher token = TOKEN.matcher(line); token.find(); ) {
        if (!token.group().startsWith("#")) {
          words.add(new Word(token.group(), name, number, token.start() + 1));
        }
      }
    }
  }

  LaunchConfig read() {
    var json = new JsonObject();
    String source = next("the source file").text();
    json.addProperty("source", source);
    json.addProperty("kernel", next("the kernel's name").text());
    json.add("globalSize", sizes("three global sizes"));
    json.add("localSize", sizes("three local sizes"));
    var arguments = new ArrayList<SimArgument>();
    while (!words.isEmpty()) {
      arguments.add(argument());
    }
    Attribute root = JsonDocument.of(json, file.toString(), directoryOf(source));
    return new LaunchConfig(root, root.members(), new SimArguments(arguments));
  }

  /** Oclgrind looks in the current folder, so a source that is not beside the file may be there. */
  private Path directoryOf(String source) {
    Path beside = InputFiles.directoryOf(file);
    try {
      return !Files.exists(beside.resolve(source)) && Files.exists(Path.of(source))
          ? Path.of("")
          : beside;
    } catch (InvalidPathException _) {
      return beside;
    }
  }

  private JsonArray sizes(String what) {
    var sizes = new JsonArray();
    for (int d = 0; d < 3; d++) {
      Word word = next(what);
      if (!word.text().matches(POSITIVE_NUMBER)) {
        throw word.error("expected " + what + ", but found '" + word.text() + "'");
      }
      sizes.add(Long.parseLong(word.text()));
    }
    return sizes;
  }

  private SimArgument argument() {
    Word open = words.remove();
    if (!open.text().equals("<")) {
      throw open.error("expected a header such as <size=4>, but found '" + open.text() + "'");
    }
    List<Word> header = takeUntilBracket();
    if (words.isEmpty() || !words.remove().text().equals(">")) {
      throw open.error("this header lacks its '>'");
    }
    return new SimArgument(open, header, takeUntilBracket());
  }

  private List<Word> takeUntilBracket() {
    var taken = new ArrayList<Word>();
    while (!words.isEmpty() && !"<>".contains(words.element().text())) {
      taken.add(words.remove());
    }
    return taken;
  }

  private Word next(String what) {
    if (words.isEmpty()) {
      throw new LaunchFileException(file.toString(), "the file ends before " + what);
    }
    return words.remove();
  }
}
