package cldb.platform.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import cldb.platform.host.HostCommand.Streams;
import cldb.platform.system.HostSupport;
import cldb.platform.system.HostSupport.OutputTerminal;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.UsersEnvironment;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A host program that this process has started. */
final class ChildProcess {
  /** A process that the host left behind can keep its output open for ever. */
  private static final Duration OUTPUT_PATIENCE = Duration.ofSeconds(2);

  private static final HostSupport SYSTEM = OperatingSystem.CURRENT.hosts();

  private final Process process;
  private final InputStream output;
  private final List<Thread> readers = new ArrayList<>();

  private ChildProcess(Process process, InputStream output) {
    this.process = process;
    this.output = output;
  }

  /** Refuses a host whose folder or input is not there. */
  static void requireFiles(HostCommand host) throws HostException {
    if (!Files.isDirectory(host.workingDirectory())) {
      throw new HostException(
          "the host's working directory " + host.workingDirectory() + " does not exist");
    }
    Path input = host.input();
    if (input == null) {
      return;
    }
    String refusal = "cannot read the host's input " + input + ": ";
    if (Files.isDirectory(input)) {
      throw new HostException(refusal + "it is a folder");
    }
    try {
      input.getFileSystem().provider().checkAccess(input, AccessMode.READ);
    } catch (IOException e) {
      throw new HostException(refusal + FileErrors.reason(e), e);
    }
  }

  static ChildProcess start(HostCommand host, SessionFolder folder) throws HostException {
    requireFiles(host);
    ProcessBuilder builder =
        new ProcessBuilder(ExactCommand.forChild(host.command()))
            .directory(host.workingDirectory().toFile());
    Optional<OutputTerminal> terminal = Optional.empty();
    if (host.streams() == Streams.INHERITED) {
      builder.inheritIO();
    } else {
      builder.redirectInput(Redirect.DISCARD.file());
      terminal = SYSTEM.openOutputTerminal();
    }
    if (terminal.isPresent()) {
      builder.redirectOutput(terminal.get().device().toFile());
      // The console that shows the text has no cursor to move.
      builder.environment().put("TERM", "dumb");
    }
    if (host.input() != null) {
      builder.redirectInput(host.input().toFile());
    }
    try {
      setEnvironment(builder.environment(), host, folder);
      Process process = SYSTEM.start(folder.path(), builder);
      return new ChildProcess(
          process, terminal.map(OutputTerminal::output).orElseGet(process::getInputStream));
    } catch (IOException | IllegalArgumentException e) {
      terminal.ifPresent(OutputTerminal::discard);
      throw new HostException(
          "cannot start the host program '" + host.command().getFirst() + "': " + e.getMessage(),
          e,
          true);
    }
  }

  /** Touches only what changes, since Java would alter a value that is not text. */
  private static void setEnvironment(
      Map<String, String> inherited, HostCommand host, SessionFolder folder) {
    var wanted = new TreeMap<String, String>(SYSTEM.variableNames());
    wanted.putAll(inherited);
    UsersEnvironment.restore(wanted);
    host.environment().forEach((name, value) -> wanted.compute(name, (_, _) -> value));
    folder.announceIn(wanted);
    inherited.keySet().removeIf(name -> !wanted.containsKey(name));
    wanted
        .entrySet()
        .removeIf(variable -> variable.getValue().equals(inherited.get(variable.getKey())));
    inherited.putAll(wanted);
  }

  long pid() {
    return process.pid();
  }

  void readOutput(HostListener listener) {
    read(output, text -> listener.output(text, false));
    read(process.getErrorStream(), text -> listener.output(text, true));
  }

  private void read(InputStream stream, Consumer<String> sink) {
    Runnable copy =
        () -> {
          char[] text = new char[8192];
          try (Reader reader = new InputStreamReader(stream, UTF_8)) {
            for (int length = reader.read(text); length >= 0; length = reader.read(text)) {
              sink.accept(new String(text, 0, length));
            }
          } catch (IOException _) {
            // The stream was closed under the reader because the host has ended.
          }
        };
    readers.add(Thread.ofPlatform().name("cldb-host-output").daemon().start(copy));
  }

  /** Waits for the process and its output, and returns the exit code. */
  int waitFor() throws InterruptedException {
    int code = process.waitFor();
    for (Thread reader : readers) {
      reader.join(OUTPUT_PATIENCE);
    }
    return code;
  }

  /** Kills the process and all that it has started. */
  void kill() {
    SYSTEM.kill(process);
  }
}
