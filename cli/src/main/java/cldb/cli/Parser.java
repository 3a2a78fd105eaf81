package cldb.cli;

import cldb.frontend.source.Spelling;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Reads a subcommand's arguments with picocli. */
final class Parser {
  private Parser() {}

  /** Returns the command with its fields set, or one that prints its help. */
  static Callable<Integer> parse(String name, String... args) {
    Subcommand command = Commands.create(name);
    Syntax syntax = new Syntax();
    command.declare(syntax);
    CommandLine line = of(name, syntax);
    try {
      syntax.deliver(line.parseArgs(args));
    } catch (CommandLine.ParameterException e) {
      String hint =
          e instanceof CommandLine.UnmatchedArgumentException unknown && unknown.isUnknownOption()
              ? Spelling.suggestion(
                  unknown.getUnmatched().getFirst(), line.getCommandSpec().optionsMap().keySet())
              : "";
      throw CommandFailure.usage(e.getMessage() + hint + "\nSee 'cldb " + name + " --help'.");
    }
    if (!line.isUsageHelpRequested()) {
      return command;
    }
    return () -> {
      line.usage(System.out);
      return ExitCode.CLEAN;
    };
  }

  static CommandLine of(String name, Syntax syntax) {
    var line = new CommandLine(syntax.spec).setCommandName("cldb " + name);
    // An argument that starts with @ is the host's or the compiler's, and not a file of arguments.
    line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    line.setOverwrittenOptionsAllowed(true);
    var spec = line.getCommandSpec();
    spec.usageMessage().header(Commands.summaries().get(name) + ".").sortOptions(false).width(100);
    spec.usageMessage().abbreviateSynopsis(true).longOptionsMaxWidth(30);
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    return line;
  }
}
