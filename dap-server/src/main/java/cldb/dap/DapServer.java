package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.EditorConnection;
import cldb.dap.protocol.Extension;
import cldb.dap.views.Views;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.session.DebugSession;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Serves one editor. */
public final class DapServer implements AutoCloseable {
  private final EditorConnection connection;
  private final OutputEvents output;
  private final Debugger debugger;
  private final Lifecycle lifecycle;
  private final List<Extension> extensions;

  /** {@code out} opens the editor's stream, given where to send what a real device prints. */
  public DapServer(InputStream in, Function<Consumer<String>, OutputStream> out) {
    this(in, out, DebugSession::new);
  }

  /** {@code debuggers} makes the debugger, given who hears its events. */
  DapServer(
      InputStream in,
      Function<Consumer<String>, OutputStream> out,
      Function<Consumer<DebugEvent>, Debugger> debuggers) {
    connection = new EditorConnection(in, out.apply(this::printFromDevice));
    EditorClient client = connection.client();
    output = new OutputEvents(client);
    debugger = debuggers.apply(this::onEvent);
    lifecycle = new Lifecycle(debugger, connection);
    var places = new EditorPlaces(debugger, client);
    var references = new References(debugger);
    extensions =
        List.of(
            // First, so that its last event comes before the end of the session.
            new Views(debugger, client, places::toEditor, references::frame),
            lifecycle,
            new BreakpointRequests(debugger, client, places),
            new DataBreakpointRequests(debugger, places, references),
            new MotionRequests(debugger, client, references, output),
            new StackRequests(debugger, places, references),
            new VariableRequests(client, references),
            new ConsoleRequests(debugger, client, places, references),
            new MemoryRequests(debugger, client),
            new SourceRequests(debugger, client, places, references));
    extensions.forEach(extension -> extension.register(connection.router()));
  }

  /** Returns when the editor disconnects or its input ends. */
  public void serve() throws InterruptedException {
    connection.serve();
  }

  /** Makes {@link #serve} return, as if the editor had disconnected. Any thread may call it. */
  public void end() {
    connection.end();
  }

  /** Ends the target. Any thread may call it. */
  @Override
  public void close() {
    debugger.close();
  }

  private void printFromDevice(String text) {
    onEvent(new DebugEvent.Output(DebugEvent.Channel.STDOUT, text));
  }

  private void onEvent(DebugEvent event) {
    switch (event) {
      case DebugEvent.Output text -> output.print(text);
      case DebugEvent.Progress progress -> output.show(progress);
      default -> connection.router().later(() -> announce(event));
    }
  }

  private void announce(DebugEvent event) {
    if (!lifecycle.absorbs(event)) {
      extensions.forEach(extension -> connection.guarded(() -> extension.onEvent(event)));
    }
  }
}
