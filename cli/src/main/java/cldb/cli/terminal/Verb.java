package cldb.cli.terminal;

import java.util.List;
import java.util.function.Consumer;

/**
 * One command of the terminal debugger.
 *
 * @param usage its name, then its arguments
 * @param shortForms what stands for it although it is no unique prefix
 * @param repeats whether an empty line does it again
 * @param action takes the rest of the line
 */
record Verb(
    String usage, List<String> shortForms, String help, boolean repeats, Consumer<String> action) {
  static Verb of(String usage, String shortForms, String help, Consumer<String> action) {
    List<String> forms = shortForms.isEmpty() ? List.of() : List.of(shortForms.split(" "));
    return new Verb(usage, forms, help, false, action);
  }

  Verb repeating() {
    return new Verb(usage, shortForms, help, true, action);
  }

  String name() {
    return usage.split(" ", 2)[0];
  }
}
