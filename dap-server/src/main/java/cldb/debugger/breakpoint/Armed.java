package cldb.debugger.breakpoint;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Watchpoint;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A breakpoint in the form in which one launch looks for it. */
public sealed interface Armed {
  int id();

  BreakpointRequest request();

  record OnCode(int id, BreakpointRequest request, Probe probe) implements Armed {}

  record OnData(
      int id,
      BreakpointRequest request,
      WatchedPlace place,
      Watchpoint watchpoint,
      @Nullable LongPredicate hits)
      implements Armed {}
}
