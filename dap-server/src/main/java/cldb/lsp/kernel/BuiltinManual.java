package cldb.lsp.kernel;

import cldb.engine.builtins.Builtins;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the built-in functions take and do, from {@code builtins.txt}. */
final class BuiltinManual {
  /**
   * The rows of a family of functions; {@code $0} in them is the name, {@code $1} its first group.
   */
  record Entry(Pattern names, String signatures, String summary) {}

  static final List<Entry> ENTRIES = load();

  /** The library's, and the reinterpretations, which are the compiler's own. */
  static final SortedSet<String> NAMES = names();

  private BuiltinManual() {}

  static boolean knows(String name) {
    return NAMES.contains(name);
  }

  /** In the specification's notation, or for a function with no entry, each overload. */
  static List<CallForm> signatures(String name) {
    List<CallForm> found =
        expand(name, Entry::signatures)
            .map(all -> Stream.of(all.split("; ", -1)).map(BuiltinManual::parse))
            .orElseGet(() -> Builtins.library().overloads(name).stream().map(CallForm::of))
            .toList();
    return found.isEmpty() ? List.of(new CallForm(name, List.of("..."))) : found;
  }

  /** One or two sentences in Markdown, or nothing. */
  static String summary(String name) {
    return expand(name, Entry::summary).orElse("");
  }

  private static Optional<String> expand(String name, Function<Entry, String> column) {
    return ENTRIES.stream()
        .filter(entry -> entry.names.matcher(name).matches())
        .findFirst()
        .map(entry -> entry.names.matcher(name).replaceFirst(column.apply(entry)));
  }

  private static CallForm parse(String text) {
    int open = text.indexOf('(');
    String parameters = text.substring(open + 1, text.length() - 1);
    return new CallForm(
        text.substring(0, open),
        parameters.isEmpty() ? List.of() : List.of(parameters.split(", ", -1)));
  }

  private static SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>(Builtins.library().names());
    for (String name : List.copyOf(names)) {
      if (name.matches("convert_[a-z]+\\d*")) {
        names.add(name.replace("convert_", "as_"));
      }
    }
    return names;
  }

  private static List<Entry> load() {
    try (InputStream in =
        Objects.requireNonNull(BuiltinManual.class.getResourceAsStream("builtins.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" \\| ", 3))
          .map(row -> new Entry(Pattern.compile("^(?:" + row[0] + ")$"), row[1], row[2]))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
