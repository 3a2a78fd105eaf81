package cldb.cli;

import cldb.dap.DapServer;
import cldb.platform.device.DriverOutput;

/** {@code cldb dap}: the debug adapter, on standard input and output. */
final class DapCommand implements Subcommand {

  @Override
  public void declare(Syntax syntax) {
    syntax.describe(
        "An editor starts this command, and speaks the Debug Adapter Protocol with it.");
  }

  @Override
  public Integer call() throws InterruptedException {
    // Whatever else prints must not end up inside the protocol.
    System.setOut(System.err);
    try (var server = new DapServer(System.in, DriverOutput::protectStandardOutput)) {
      // An editor that is in a hurry kills its adapter, and the host must not outlive that.
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      // nvim-dap closes a session with SIGINT, and reports any exit code but 0.
      Signals.on("INT", server::end);
      server.serve();
    }
    return ExitCode.CLEAN;
  }
}
