package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.debugger.DebugException;
import cldb.platform.host.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;

/** A terminal that the editor opens, of the protocol's kind "integrated" or "external". */
record EditorTerminal(EditorClient client, String kind) implements Terminal {
  EditorTerminal {
    if (!Boolean.TRUE.equals(client.abilities().getSupportsRunInTerminalRequest())) {
      throw new DebugException(
          "this editor cannot run a program in a terminal; leave out 'console', and give the"
              + " host's input as 'stdin'");
    }
  }

  @Override
  public CompletionStage<?> run(
      List<String> command, Path directory, Map<String, String> environment) {
    return client.ask(
        "runInTerminal",
        Map.of(
            "kind", kind,
            "title", "cldb",
            "cwd", directory.toString(),
            "args", command,
            "env", environment));
  }
}
