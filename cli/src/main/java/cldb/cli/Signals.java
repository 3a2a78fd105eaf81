package cldb.cli;

import cldb.platform.report.InternalErrors;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Takes the signals that cldb gets, or passes them on to a host, which decides what they mean. */
final class Signals {
  /** Not USR2 or QUIT, which the JVM keeps for itself. */
  private static final List<String> PASSED_ON = List.of("INT", "TERM", "HUP", "USR1", "ALRM");

  private Signals() {}

  /** What to do at a signal. */
  interface Action {
    void run() throws IOException, InterruptedException, ExecutionException;
  }

  static void passOnTo(Future<Long> pid) {
    for (String name : PASSED_ON) {
      on(name, () -> send(name, pid.get()));
    }
  }

  /**
   * Goes through reflection, since javac cannot be told that the JDK keeps this class on purpose.
   */
  static void on(String name, Action action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      InvocationHandler act =
          (_, _, _) -> {
            action.run();
            return null;
          };
      Object proxy =
          Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {handler}, act);
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    } catch (ReflectiveOperationException e) {
      System.err.println("cldb: warning: " + InternalErrors.describe("setting up SIG" + name, e));
    }
  }

  private static void send(String name, long pid) throws IOException, InterruptedException {
    if (!name.equals("INT") || !isInForeground()) {
      new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + pid).start().waitFor();
    }
  }

  /** A terminal sends Ctrl-C to its whole foreground group, so the host has had it already. */
  private static boolean isInForeground() throws IOException {
    String status = Files.readString(Path.of("/proc/self/stat"));
    String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
    String group = fields[2];
    String terminalsGroup = fields[5];
    return group.equals(terminalsGroup);
  }
}
