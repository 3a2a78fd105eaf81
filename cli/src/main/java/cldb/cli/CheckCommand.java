package cldb.cli;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import java.util.ArrayList;
import java.util.List;

/** {@code cldb check}: compiles, and runs nothing. */
final class CheckCommand implements Subcommand {
  private boolean json;
  private final ProfileOptions profile = new ProfileOptions();
  private final List<String> words = new ArrayList<>();

  @Override
  public void declare(Syntax syntax) {
    syntax.synopsis("cldb check [--json] [--like PROFILE] FILE.cl [BUILD OPTIONS]");
    syntax.passOnOptions();
    syntax.flag("--json", it -> json = it, "Print the diagnostics as JSON.");
    profile.declare(syntax);
    syntax.words(
        "FILE.cl",
        0,
        words,
        "The source, and options as for clBuildProgram, such as -D N=4 -I include.");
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
