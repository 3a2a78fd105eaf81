package cldb.cli;

import cldb.lsp.LspServer;
import cldb.platform.sources.HostBuilds;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code cldb lsp}: the language server, on standard input and output. */
@Command(
    description = "An editor starts this command, and speaks the Language Server Protocol with it.")
final class LspCommand implements Callable<Integer> {
  @Option(names = "--stdio", hidden = true)
  @SuppressWarnings("unused") // some editors add it to every server's command
  private boolean stdio;

  @Override
  public Integer call() {
    // Whatever else prints must not end up inside the protocol.
    System.setOut(System.err);
    var server = new LspServer(HostBuilds.ofUser());
    boolean isOrderly = server.serve(System.in, new FileOutputStream(FileDescriptor.out));
    return isOrderly ? ExitCode.CLEAN : ExitCode.FOUND_PROBLEM;
  }
}
