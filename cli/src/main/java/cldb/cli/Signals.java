package cldb.cli;

import cldb.platform.report.InternalErrors;
import cldb.platform.system.HostSupport;
import cldb.platform.system.OperatingSystem;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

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
}
