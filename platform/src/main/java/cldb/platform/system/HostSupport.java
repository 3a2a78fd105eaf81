package cldb.platform.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a host is led to the driver, started and ended. {@code session} is the session's folder. */
public interface HostSupport {
  /** What a host writes to {@code device} comes out of {@code output}, which its reader closes. */
  record OutputTerminal(Path device, InputStream output) {
    /** Closes one that no host has got. */
    public void discard() {
      try {
        output.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * A place for a host's standard output. A C library holds back what it writes to a pipe, and
   * loses that in a crash; to a terminal it writes each line at once.
   */
  default Optional<OutputTerminal> openOutputTerminal() {
    return Optional.empty();
  }

  /** The names of the driver's files, one for each kind of host. A build may lack some. */
  List<String> driverFiles();

  /** Makes those files known in the session's folder, in the way that the loader reads. */
  void register(Path session, List<Path> drivers) throws IOException;

  /** Adds to a host's environment what leads it to the driver. */
  void announce(Path session, Map<String, String> environment);

  /** Says which names of environment variables are the same. */
  Comparator<String> variableNames();

  /** Starts a host. The message of a failure is its cause, for the user. */
  Process start(Path session, ProcessBuilder host) throws IOException;

  /** The command that runs a Python script, unless the system starts that script by itself. */
  Optional<String> pythonFor(Path script);

  /** Kills a process that {@link #start} gave, and all that it has started. */
  void kill(Process host);

  /** The signals that cldb can take, by the JVM's names. With a host, they are meant for it. */
  List<String> signals();

  /** Sends a host one of those signals, unless it has had it from the terminal. */
  void passOn(String signal, long pid) throws IOException, InterruptedException;

  /** What ended a process with this exit code, if it was a crash or a kill. */
  Optional<String> crash(int exitCode);

  /** Whether hosts need the system's ICD loader to find the driver. */
  boolean needsLoader();

  /** Completes "it made no OpenCL call, or", with what to do about it. */
  String whyDriverIsMissed();
}
