package cldb.dap.views;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.RunBuffer;
import cldb.debugger.RunFinding;
import cldb.debugger.Source;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the editor what a run finds and saves, and leaves it what the views keep at the end. */
final class RunEvents implements Extension {
  /**
   * What to keep.
   *
   * @param folder a new one, for the buffers
   * @param bytes the most that they may take
   * @param first the buffer that the user is looking at, by its name or a parameter's
   */
  record Wish(@Nullable String folder, long bytes, @Nullable String first) {}

  /**
   * The body of {@code cldb/runEnded}.
   *
   * @param kept the folder, if it holds any buffers
   * @param leftOut how many buffers there was no room for
   */
  record RunEnded(LaunchPage launches, @Nullable String kept, int leftOut) {}

  private final Debugger debugger;
  private final EditorClient client;
  private final Function<Source, Object> toEditor;
  private @Nullable Wish wish;

  RunEvents(Debugger debugger, EditorClient client, Function<Source, Object> toEditor) {
    this.debugger = debugger;
    this.client = client;
    this.toEditor = toEditor;
  }

  @Override
  public void register(Router router) {
    router.onCommand(
        "cldb/keep",
        Wish.class,
        given -> {
          Router.path(Router.required(given.folder(), "folder"));
          wish = given;
        });
  }

  @Override
  public void onEvent(DebugEvent event) {
    switch (event) {
      case DebugEvent.Found(RunFinding finding) when finding.position() != null ->
          client.event(
              "cldb/fault",
              FindingView.of(finding, finding.message(), finding.position(), toEditor));
      case DebugEvent.Saved(Path file) ->
          client.event("cldb/saved", Map.of("path", file.toString()));
      case DebugEvent.Exited _ when wish != null -> client.event("cldb/runEnded", keep(wish));
      default -> {}
    }
  }

  private RunEnded keep(Wish wanted) {
    var last = new LaunchPage.Query("", false, 0, HostRequests.KEPT_CALLS, Long.MAX_VALUE);
    LaunchPage launches = LaunchPage.of(debugger.outline(), last);
    List<RunBuffer> buffers =
        BufferRequests.latest(debugger.buffers().all()).stream()
            .sorted(Comparator.comparing(buffer -> !isCalled(buffer, wanted.first())))
            .toList();
    Path folder = Router.path(Router.required(wanted.folder(), "folder"));
    try {
      int saved = buffers.isEmpty() ? 0 : new KeptBuffers(folder).save(buffers, wanted.bytes());
      return new RunEnded(launches, saved == 0 ? null : folder.toString(), buffers.size() - saved);
    } catch (IOException e) {
      return without(launches, "cannot write to " + folder + ": " + FileErrors.reason(e));
    } catch (ExplainedFailure e) {
      return without(launches, e.explanation());
    }
  }

  private RunEnded without(LaunchPage launches, String reason) {
    client.print("console", "cldb: the buffers are not kept for the viewer: " + reason + "\n");
    return new RunEnded(launches, null, 0);
  }

  private static boolean isCalled(RunBuffer buffer, @Nullable String name) {
    return buffer.memory().name().equals(name)
        || buffer.parameters().stream().anyMatch(it -> it.equals(name));
  }
}
