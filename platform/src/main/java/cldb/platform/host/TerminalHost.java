package cldb.platform.host;

import cldb.platform.files.FileErrors;
import cldb.platform.system.UsersEnvironment;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A host that runs in a {@link Terminal}, under a {@link TerminalLauncher}. Its command goes
 * through the session's folder, since editors differ in how they quote arguments and in whether
 * they pass on a folder and an environment.
 */
final class TerminalHost {
  private static final Gson GSON = new GsonBuilder().serializeNulls().create();

  private record Description(
      List<String> command,
      String directory,
      Map<String, @Nullable String> environment,
      @Nullable String input) {}

  private final SessionFolder folder;

  TerminalHost(SessionFolder folder) {
    this.folder = folder;
  }

  /** Asks the terminal to start the host, for the session that listens on this name. */
  CompletionStage<?> start(HostCommand host, String name, Terminal terminal) throws HostException {
    ChildProcess.requireFiles(host);
    var description =
        new Description(
            host.command(),
            host.workingDirectory().toAbsolutePath().toString(),
            host.environment(),
            host.input() == null ? null : host.input().toAbsolutePath().toString());
    try {
      Files.writeString(folder.command(), GSON.toJson(description));
    } catch (IOException e) {
      throw new HostException("cannot write " + folder.command() + ": " + FileErrors.reason(e), e);
    }
    return terminal.run(
        TerminalLauncher.command(name), host.workingDirectory(), UsersEnvironment.changes());
  }

  /**
   * In the launcher: takes the host on. It signs before it reads, and {@link #kill} withdraws the
   * host before it looks for a signature, so no host starts unseen.
   */
  HostCommand accept() throws IOException {
    Files.writeString(folder.launcherPid(), Long.toString(ProcessHandle.current().pid()));
    Description host = GSON.fromJson(Files.readString(folder.command()), Description.class);
    return new HostCommand(
        host.command(),
        Path.of(host.directory()),
        host.environment(),
        HostCommand.Streams.INHERITED,
        host.input() == null ? null : Path.of(host.input()));
  }

  /** Kills the launcher and all that it has started. */
  void kill() {
    try {
      Files.deleteIfExists(folder.command());
      ProcessHandle.of(Long.parseLong(Files.readString(folder.launcherPid())))
          .map(launcher -> Stream.concat(Stream.of(launcher), launcher.descendants()).toList())
          .ifPresent(processes -> processes.forEach(ProcessHandle::destroyForcibly));
    } catch (IOException | NumberFormatException _) {
      // No launcher has signed, and one that comes later finds no host.
    }
  }
}
