package cldb.debugger;

import cldb.platform.host.HostCommand;
import cldb.platform.host.HostException;
import cldb.platform.host.HostListener;
import cldb.platform.host.HostSession;
import cldb.platform.host.HostSettings;
import cldb.platform.host.Terminal;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to debug. */
public sealed interface Target {
  /**
   * A host program that cldb starts.
   *
   * @param env changes to the environment, where null removes a variable
   * @param input the file that is its standard input, or null
   * @param terminal where it runs, or null if its output goes to the debugger's console
   */
  record Host(
      List<String> command,
      Path cwd,
      Map<String, @Nullable String> env,
      @Nullable Path input,
      @Nullable Terminal terminal)
      implements Target {
    /** The same host, with a file as its input. */
    public Host reading(Path file) {
      return new Host(command, cwd, env, file, terminal);
    }

    /** Starts it. */
    public HostSession start(HostSettings settings, HostListener listener) throws HostException {
      var host = new HostCommand(command, cwd, env, HostCommand.Streams.PIPED, input);
      return terminal == null
          ? HostSession.start(host, settings, listener)
          : HostSession.startIn(terminal, host, settings, listener);
    }
  }

  /** A host that someone starts with {@code cldb exec --attach NAME}. */
  record Attach(String name) implements Target {}

  /** A host's run that is replayed from the folder of its recording. */
  record Recorded(Path folder) implements Target {}

  /** A lone kernel, described by a launch file or an Oclgrind {@code .sim} file. */
  record KernelFile(Path launchFile) implements Target {}

  /** A lone kernel, described by the attributes of a launch file, with paths under {@code base}. */
  record Kernel(JsonObject attributes, Path base) implements Target {}
}
