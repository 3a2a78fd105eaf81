package cldb.platform.device;

import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps the JVM's signal handlers in place across a call into a driver. Drivers built on LLVM put
 * their own there, and the JVM needs SIGSEGV for null checks and SIGUSR2 to suspend threads.
 */
final class SignalHandlers {
  /**
   * Linux's HUP, INT, QUIT, ILL, ABRT, BUS, SEGV, USR2, TERM and XFSZ. SIGFPE is left to PoCL,
   * which skips a kernel's division by zero with it and passes on any other.
   */
  private static final List<Integer> KEPT = List.of(1, 2, 3, 4, 6, 7, 11, 12, 15, 25);

  private SignalHandlers() {}

  static <T> T keptAcross(Supplier<T> driverCall) {
    if (!System.getProperty("os.name").equals("Linux")) {
      return driverCall.get();
    }
    List<Runnable> restorers = KEPT.stream().map(Libc::saveSignalAction).toList();
    try {
      return driverCall.get();
    } finally {
      restorers.forEach(Runnable::run);
    }
  }

  /** Ignores HUP, INT and QUIT, which a terminal sends to every process that cldb has started. */
  static void ignoreTerminal() {
    if (Libc.isPosix()) {
      List.of(1, 2, 3).forEach(Libc::ignoreSignal);
    }
  }
}
