package cldb.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** {@code cldb completion}: prints the script that completes cldb's commands and options. */
final class CompletionCommand implements Subcommand {

  @Override
  public void declare(Syntax syntax) {
    syntax.describe("Load it with: source <(cldb completion)");
  }

  @Override
  public Integer call() {
    var all = new CommandLine(CommandSpec.create().name("cldb").mixinStandardHelpOptions(true));
    for (String name : Commands.summaries().keySet()) {
      Syntax syntax = new Syntax();
      Commands.create(name).declare(syntax);
      all.addSubcommand(name, Parser.of(name, syntax).setCommandName(name));
    }
    System.out.print(AutoComplete.bash("cldb", all));
    return ExitCode.CLEAN;
  }
}
