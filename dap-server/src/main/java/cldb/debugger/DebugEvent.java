package cldb.debugger;

import java.nio.file.Path;

/**
 * What the debugger tells its face. Events come on any thread, and a listener must not call the
 * debugger from there. A listener that blocks holds the target up, which keeps output bounded.
 */
public sealed interface DebugEvent {
  /** The target stopped. */
  record Stopped(Stop stop) implements DebugEvent {}

  /** The target left its stop: the frames and values of that stop are dead. */
  record Resumed() implements DebugEvent {}

  /** The run is over. It is the last event of a run. */
  record Exited(int exitCode) implements DebugEvent {}

  /** Text from the target or from the debugger, with its own line ends. */
  record Output(Channel channel, String text) implements DebugEvent {}

  /** A breakpoint was bound or moved, or turned out to be unreachable. */
  record BreakpointChanged(Breakpoint breakpoint) implements DebugEvent {}

  /** A program was built that holds a source not seen before. */
  record SourceLoaded(Source source) implements DebugEvent {}

  /** A check has failed in a kernel, at a place where it had not before in this run. */
  record Found(RunFinding finding) implements DebugEvent {}

  /** A lone kernel's result has been written, as its launch file asks. */
  record Saved(Path file) implements DebugEvent {}

  /** A launch is taking long. The last event for an id has a fraction of 1. */
  record Progress(long id, String title, double fraction) implements DebugEvent {}

  /** Who speaks: the target on its two streams, or the debugger. */
  enum Channel {
    STDOUT,
    STDERR,
    CONSOLE,
    /** What the next stop or the end will say too, for a face that keeps no record of them. */
    PREVIEW
  }
}
