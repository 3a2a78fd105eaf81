package cldb.cli;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A source file and its build options, in any order, as a compiler's command line has them. */
record SourceArguments(String file, List<String> options) {
  private static final Set<String> TAKE_A_VALUE = Set.of("-D", "-U", "-I", "-include", "-s", "-p");

  static SourceArguments of(List<String> words) {
    var options = new ArrayList<>(words);
    options.remove("--");
    for (int i = 0; i < options.size(); i++) {
      if (TAKE_A_VALUE.contains(options.get(i))) {
        i++;
      } else if (!options.get(i).startsWith("-")) {
        return new SourceArguments(options.remove(i), options);
      }
    }
    throw CommandFailure.usage("name a source file");
  }

  /** Changes the paths of {@code -I} and {@code -include}. */
  SourceArguments withPaths(UnaryOperator<String> change) {
    var changed = new ArrayList<>(options);
    for (int i = 0; i < changed.size(); i++) {
      String word = changed.get(i);
      if (i > 0 && Set.of("-I", "-include").contains(options.get(i - 1))) {
        changed.set(i, change.apply(word));
      } else if (word.matches("-I\\S.*")) {
        changed.set(i, "-I" + change.apply(word.substring(2)));
      }
    }
    return new SourceArguments(file, changed);
  }

  /** Joins the options as a host would give them, quoting again what the shell took apart. */
  String optionText() {
    return options.stream().map(SourceArguments::quoted).collect(Collectors.joining(" "));
  }

  CompileRequest request() {
    try {
      return new CompileRequest(
          SourceFile.read(Path.of(file)), optionText(), Path.of("").toAbsolutePath());
    } catch (IOException e) {
      throw CommandFailure.usage("cannot read " + file + ": " + FileErrors.reason(e));
    }
  }

  private static String quoted(String word) {
    // One word that holds several options is a host's whole string, such as "-D N=4 -I include".
    boolean isOptionString = word.matches("(?s)-\\w+ .*|-.* -[a-zA-Z].*");
    return isOptionString ? word : word.replace("\"", "\\\"").replace(" ", "\\ ");
  }
}
