package cldb.platform.host;

import cldb.platform.files.FileErrors;
import cldb.platform.system.OwnJava;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The process in an editor's terminal that starts a {@link TerminalHost}, and tells of its end. */
final class TerminalLauncher {
  private TerminalLauncher() {}

  /** How to start one for the session that listens on this name. */
  static List<String> command(String name) {
    return OwnJava.command(List.of(), TerminalLauncher.class, name);
  }

  public static void main(String[] args) throws InterruptedException {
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
}
