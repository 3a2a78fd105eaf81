package cldb.platform.system;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.function.Supplier;

/** What it takes to share a process with the driver of a real device. */
public interface DeviceSupport {
  /** Standard output after {@link #divertOutput}. */
  interface Diversion {
    /** Leads where standard output did before. */
    OutputStream original();

    /** Where a device's own process must print. */
    Redirect forDeviceProcess();

    /** Puts the original back, for a child to inherit, until the result is run. */
    Runnable suspend();
  }

  /** The name by which the system's ICD loader is loaded. */
  String loader();

  /** How a user gets that loader. */
  String howToInstallLoader();

  /** Whether a device that runs in this process has its output diverted too. */
  boolean canDivertOwnOutput();

  /** Sends what devices print to the end of a file, from now on. */
  Diversion divertOutput(Path file) throws IOException;

  /** Writes out what native code has printed. */
  void flushOutput();

  /** Keeps the JVM's signal handlers in place across a call into a driver. */
  <T> T keepingSignalHandlers(Supplier<T> driverCall);

  /** Keeps Ctrl-C and the like from ending this process. */
  void ignoreTerminal();

  /** Ends this process without the exit handlers that even {@link Runtime#halt} runs. */
  void exitAtOnce();
}
