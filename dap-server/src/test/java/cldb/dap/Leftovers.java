package cldb.dap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a session must not leave behind: processes, sockets, temporary files and threads. */
final class Leftovers {
  /** Shorter than a forgotten symbolizer lives. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final long PID = ProcessHandle.current().pid();

  /** A name to attach by that no other run of the tests has. */
  static final String ATTACH_NAME = "test-" + PID;

  private Leftovers() {}

  static void assertNone() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!all().isEmpty() && Instant.now().isBefore(deadline)) {
      Thread.sleep(10);
    }
    assertEquals(List.of(), all(), "the session left these behind");
  }

  private static List<String> all() throws IOException {
    var left = new ArrayList<String>();
    Stream.concat(ProcessHandle.current().descendants(), Fixtures.hostProcesses().stream())
        .forEach(process -> left.add(process.info().toString()));

    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")));
        Stream<String> sockets = Files.lines(Path.of("/proc/net/unix"), ISO_8859_1)) {
      Stream.concat(files.map(Path::toString), sockets)
          .filter(name -> name.matches(".*(cldb-host-%d-.*|-%s\\b.*)".formatted(PID, ATTACH_NAME)))
          .forEach(left::add);
    }

    Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.matches("dap-worker|cldb-(kernel|ticker|host-).*"))
        .forEach(left::add);
    return left;
  }
}
