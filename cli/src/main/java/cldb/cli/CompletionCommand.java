package cldb.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** {@code cldb completion}: prints the script that completes cldb's commands and options. */
@Command(description = "Load it with: source <(cldb completion)")
final class CompletionCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    var all = new CommandLine(CommandSpec.create().name("cldb").mixinStandardHelpOptions(true));
    for (String name : Commands.summaries().keySet()) {
      all.addSubcommand(name, Parser.of(name).setCommandName(name));
    }
    System.out.print(AutoComplete.bash("cldb", all));
    return ExitCode.CLEAN;
  }
}
