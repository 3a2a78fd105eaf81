package cldb.cli;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code cldb check}: compiles, and runs nothing. */
@Command(
    customSynopsis = "cldb check [--json] [--like PROFILE] FILE.cl [BUILD OPTIONS]",
    modelTransformer = PassOnOptions.class)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class CheckCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print the diagnostics as JSON.")
  private boolean json;

  @Mixin private ProfileOptions profile = new ProfileOptions();

  @Parameters(
      paramLabel = "FILE.cl",
      description = "The source, and options as for clBuildProgram, such as -D N=4 -I include.")
  private List<String> words = new ArrayList<>();

  CheckCommand() {}

  CheckCommand(List<String> words) {
    this.words = words;
  }

  @Override
  public Integer call() {
    Compilation compilation =
        Program.compiler()
            .compile(List.of(SourceArguments.of(words).request().under(profile.choice())));
    if (json) {
      System.out.println(CheckJson.of(compilation));
    } else {
      System.err.print(compilation.log());
    }
    return compilation.unit().isPresent() ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
  }
}
