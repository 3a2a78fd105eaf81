package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.ProgressBar;
import cldb.debugger.DebugEvent;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends the target's output and the progress of its launches. */
final class OutputEvents {
  private final EditorClient client;
  private final Map<String, ProgressBar> bars = new HashMap<>();

  OutputEvents(EditorClient client) {
    this.client = client;
  }

  void print(DebugEvent.Output output) {
    String category =
        switch (output.channel()) {
          case STDOUT -> "stdout";
          case STDERR -> "stderr";
          case CONSOLE, PREVIEW -> "console";
        };
    client.print(category, output.text());
  }

  synchronized void show(DebugEvent.Progress progress) {
    String id = "launch-" + progress.id();
    ProgressBar bar =
        bars.computeIfAbsent(id, _ -> new ProgressBar(client, id, progress.title(), null));
    if (progress.fraction() < 1) {
      bar.show(progress.fraction());
    } else {
      bar.end();
      bars.remove(id);
    }
  }

  synchronized boolean isOfRunningLaunch(@Nullable String progressId) {
    return bars.containsKey(progressId);
  }
}
