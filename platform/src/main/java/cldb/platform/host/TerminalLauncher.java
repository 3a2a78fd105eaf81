package cldb.platform.host;

import cldb.platform.files.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The process in an editor's terminal that starts a {@link TerminalHost}, and tells of its end. */
final class TerminalLauncher {
  private TerminalLauncher() {}

  /** How to start one for the session that listens on this name. */
  static List<String> command(String name) {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(TerminalLauncher::absolute)
            .collect(Collectors.joining(File.pathSeparator));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:-UsePerfData",
        "-Djava.io.tmpdir=" + absolute(System.getProperty("java.io.tmpdir")),
        "-cp",
        classPath,
        TerminalLauncher.class.getName(),
        name);
  }

  static void main(String[] args) throws InterruptedException {
    // Ctrl-C reaches the host too, and it is for the host to decide whether that is the end.
    var ended = new CompletableFuture<Integer>();
    Runtime.getRuntime().addShutdownHook(new Thread(ended::join));
    int code = 1;
    try (RunningHost host =
        AttachedHost.start(args[0], new TerminalHost(SessionFolder.named(args[0])).accept())) {
      code = host.waitFor().code();
    } catch (HostException e) {
      System.err.println("cldb: error: " + e.getMessage());
    } catch (IOException e) {
      System.err.println("cldb: error: the debugger has no host to start: " + FileErrors.reason(e));
    } finally {
      ended.complete(code);
    }
    System.exit(code);
  }

  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().toString();
  }
}
