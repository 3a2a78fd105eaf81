package cldb.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * What a subcommand takes, as picocli's model. Reading picocli's annotations instead would add a
 * tenth to a short run. Names come as one text, such as {@code "-o --output"}.
 */
final class Syntax {
  final CommandSpec spec = CommandSpec.create();
  private final List<Consumer<ParseResult>> takers = new ArrayList<>();

  void describe(String text) {
    spec.usageMessage().description(text);
  }

  void synopsis(String... lines) {
    spec.usageMessage().customSynopsis(lines);
  }

  /** Leaves the options that it does not know among its words, for the compiler. */
  void passOnOptions() {
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .posixClusteredShortOptionsAllowed(false);
  }

  void flag(String names, Consumer<Boolean> take, String help) {
    add(OptionSpec.builder(names.split(" ")).description(help).build(), take);
  }

  <T> void value(String names, String label, Class<T> type, Consumer<T> take, String help) {
    add(option(names, label, help).type(type).build(), take);
  }

  /** One that may be repeated. */
  void texts(String names, String label, List<String> into, String help) {
    this.<List<String>>add(option(names, label, help).type(List.class).build(), into::addAll);
  }

  /**
   * One that may be repeated, and takes commas between its values.
   *
   * @param choices what the shell completes; none if any value will do
   */
  <T> void values(
      String names,
      String label,
      Class<T> type,
      Collection<T> into,
      List<String> choices,
      String help) {
    OptionSpec.Builder list =
        option(names, label, help).type(List.class).auxiliaryTypes(type).splitRegex(",");
    this.<List<T>>add(
        list.completionCandidates(choices.isEmpty() ? null : choices).build(), into::addAll);
  }

  /** The one word that is no option. */
  <T> void word(String label, Class<T> type, Consumer<T> take, String help) {
    add(parameter(label, "1", help).index("0").type(type).build(), take);
  }

  /** The words that are no options, of which there must be so many at least. */
  void words(String label, int least, List<String> into, String help) {
    this.<List<String>>add(
        parameter(label, least + "..*", help).type(List.class).build(), into::addAll);
  }

  /** For a command that needs to know more than the values. */
  void onParsed(Consumer<ParseResult> take) {
    takers.add(take);
  }

  void deliver(ParseResult parsed) {
    takers.forEach(taker -> taker.accept(parsed));
  }

  private static OptionSpec.Builder option(String names, String label, String help) {
    return OptionSpec.builder(names.split(" ")).paramLabel(label).description(help);
  }

  private static PositionalParamSpec.Builder parameter(String label, String arity, String help) {
    return PositionalParamSpec.builder()
        .paramLabel(label)
        .arity(arity)
        .required(!arity.startsWith("0"))
        .description(help);
  }

  private <T> void add(ArgSpec argument, Consumer<T> take) {
    spec.add(argument);
    onParsed(
        parsed -> {
          if (parsed.matchedArgs().contains(argument)) {
            take.accept(argument.getValue());
          }
        });
  }
}
