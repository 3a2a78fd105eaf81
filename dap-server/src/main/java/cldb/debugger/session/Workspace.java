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
