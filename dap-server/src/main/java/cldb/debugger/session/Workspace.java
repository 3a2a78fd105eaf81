package cldb.debugger.session;

import cldb.debugger.DebugEvent;
import cldb.debugger.breakpoint.BreakpointTable;
import cldb.debugger.source.SourceCatalog;
import cldb.debugger.value.DataPlaces;
import java.util.function.Consumer;

/** What outlasts a run. */
record Workspace(
    Consumer<DebugEvent> events,
    BreakpointTable breakpoints,
    SourceCatalog sources,
    DataPlaces places,
    ThreadList threads) {
  /** An empty one, whose parts tell {@code events} what happens. */
  static Workspace telling(Consumer<DebugEvent> events) {
    var places = new DataPlaces();
    return new Workspace(
        events,
        new BreakpointTable(events, places),
        new SourceCatalog(source -> events.accept(new DebugEvent.SourceLoaded(source))),
        places,
        new ThreadList());
  }

  /** Says something on the console. */
  void note(String text) {
    note(DebugEvent.Channel.CONSOLE, text);
  }

  void note(DebugEvent.Channel channel, String text) {
    print(channel, "cldb: " + text + "\n");
  }

  void print(DebugEvent.Channel channel, String text) {
    events.accept(new DebugEvent.Output(channel, text));
  }
}
