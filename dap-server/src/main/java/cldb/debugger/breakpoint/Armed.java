package cldb.debugger.breakpoint;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.source.SourceMap;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Watchpoint;
import cldb.frontend.source.Span;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A breakpoint in the form in which one launch looks for it. */
public sealed interface Armed {
  int id();

  BreakpointRequest request();

  /** Whether it tells the debugger to go past a line until a condition holds there. */
  default boolean waitsOn(Span line, SourceMap sources) {
    return false;
  }

  record OnCode(int id, BreakpointRequest request, Probe probe) implements Armed {
    @Override
    public boolean waitsOn(Span line, SourceMap sources) {
      return !request.condition().isBlank()
          && request.logMessage().isBlank()
          && probe.points().stream().anyMatch(at -> sources.shareLine(at.statement().span(), line));
    }
  }

  record OnData(
      int id,
      BreakpointRequest request,
      WatchedPlace place,
      Watchpoint watchpoint,
      @Nullable LongPredicate hits)
      implements Armed {}
}
