package cldb.cli;

import cldb.platform.report.InternalErrors;
import cldb.platform.system.HostSupport;
import cldb.platform.system.OperatingSystem;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import jdk.internal.misc.Signal;

/** Takes the signals that cldb gets, or passes them on to a host, which decides what they mean. */
final class Signals {
  private Signals() {}

  /** What to do at a signal. */
  interface Action {
    void run() throws IOException, InterruptedException, ExecutionException;
  }

  /** {@code onInterrupt} hears of each SIGINT, once the host has it. */
  static void passOnTo(Future<Long> pid, Runnable onInterrupt) {
    HostSupport system = OperatingSystem.CURRENT.hosts();
    for (String name : system.signals()) {
      on(
          name,
          () -> {
            system.passOn(name, pid.get());
            if (name.equals("INT")) {
              onInterrupt.run();
            }
          });
    }
  }

  static void on(String name, Action action) {
    try {
      Signal.handle(new Signal(name), _ -> perform(action));
    } catch (IllegalArgumentException e) {
      System.err.println("cldb: warning: " + InternalErrors.describe("setting up SIG" + name, e));
    }
  }

  private static void perform(Action action) {
    try {
      action.run();
    } catch (IOException | InterruptedException | ExecutionException e) {
      throw new IllegalStateException("cannot act on a signal", e);
    }
  }
}
