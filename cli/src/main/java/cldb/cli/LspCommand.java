package cldb.cli;

import cldb.lsp.LspServer;
import cldb.platform.sources.HostBuilds;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import picocli.CommandLine.Model.OptionSpec;

/** {@code cldb lsp}: the language server, on standard input and output. */
final class LspCommand implements Subcommand {

  @Override
  public void declare(Syntax syntax) {
    syntax.describe(
        "An editor starts this command, and speaks the Language Server Protocol with it.");
    // Some editors add it to every server's command.
    syntax.spec.add(OptionSpec.builder("--stdio").hidden(true).build());
  }

  @Override
  public Integer call() {
    // Whatever else prints must not end up inside the protocol.
    System.setOut(System.err);
    var server = new LspServer(HostBuilds.ofUser());
    boolean isOrderly = server.serve(System.in, new FileOutputStream(FileDescriptor.out));
    return isOrderly ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
  }
}
