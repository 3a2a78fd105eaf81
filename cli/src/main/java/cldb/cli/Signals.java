package cldb.cli;

import cldb.platform.report.InternalErrors;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;

/** Passes the signals that cldb gets on to a host, which decides whether they end it. */
final class Signals {
  /** Not USR2 or QUIT, which the JVM keeps for itself. */
  private static final List<String> PASSED_ON = List.of("INT", "TERM", "HUP", "USR1", "ALRM");

  private Signals() {}

  /**
   * Goes through reflection, since javac cannot be told that the JDK keeps this class on purpose.
   */
  static void passOnTo(Future<Long> pid) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Method handle = signal.getMethod("handle", signal, handler);
      for (String name : PASSED_ON) {
        InvocationHandler pass =
            (_, _, _) -> {
              send(name, pid.get());
              return null;
            };
        Object proxy =
            Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {handler}, pass);
        handle.invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
      }
    } catch (ReflectiveOperationException e) {
      System.err.println(
          "cldb: warning: " + InternalErrors.describe("setting up signals for the host", e));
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
