package cldb.dap.views;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.Source;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Registers the custom requests. Each name starts with {@code cldb/}. */
public final class Views implements Extension {
  private final List<Extension> parts;

  /**
   * {@code toEditor} writes a source as the protocol does, and {@code frames} finds a frame by its
   * id.
   */
  public Views(
      Debugger debugger,
      EditorClient client,
      Function<Source, Object> toEditor,
      Function<@Nullable Integer, CallFrame> frames) {
    parts =
        List.of(
            new StopRequests(debugger, toEditor),
            new MapRequests(debugger, frames),
            new BufferRequests(debugger),
            new JourneyRequests(debugger),
            new RunEvents(debugger, client, toEditor),
            new HostRequests(debugger, client, toEditor));
  }

  @Override
  public void register(Router router) {
    parts.forEach(part -> part.register(router));
  }

  @Override
  public void onEvent(DebugEvent event) {
    parts.forEach(part -> part.onEvent(event));
  }
}
