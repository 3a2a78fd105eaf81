package cldb.debugger.motion;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import java.util.List;
import java.util.Optional;

/** Goes back to what gave a place its value: a store, the user, a call or a declaration. */
final class Writers {
  private final Timeline timeline;
  private final Execution execution;

  Writers(Timeline timeline) {
    this.timeline = timeline;
    this.execution = timeline.execution();
  }

  Landing goTo(Motion.Writer motion) {
    if (motion.lastGroup() < execution.now().group()) {
      timeline.goTo(Moment.startOf(motion.lastGroup() + 1));
    }
    return find(motion.place()).orElseThrow(() -> new DebugException(motion.place().neverStored()));
  }

  /** Empty, with the launch at some earlier moment, if the value is older than the launch. */
  Optional<Landing> find(DataPlace place) {
    return place instanceof WatchedPlace watched
        ? watched
            .in(execution.launch(), false, true)
            .flatMap(watch -> find(watched, watch))
            .map(note -> Landing.of(Stop.Reason.JUMP, note))
        : Optional.empty();
  }

  private Optional<String> find(WatchedPlace place, Watchpoint watch) {
    Optional<Moment> edit = execution.lastEditOf(watch);
    var search = new Search(_ -> true).watchpoints(List.of(watch));
    edit.ifPresent(search::until);
    return switch (execution.backward(search)) {
      case Outcome.Interrupted _ -> throw new Interruption();
      case Outcome.Stopped(List<Event> events) ->
          Optional.of(explain(events.getLast(), place, watch));
      case Outcome.Exhausted _ -> edit.map(_ -> "you set " + place.description() + " here");
    };
  }

  private String explain(Event event, WatchedPlace place, Watchpoint watch) {
    WorkItemId workItem = execution.workItem().id();
    if (event instanceof Event.Began began) {
      goToNextStatement(workItem);
      return place.description()
          + (began.isParameter()
              ? " got its value from the call that begins here"
              : " was declared just before here, with no value");
    }
    return "work-item %s stored to %s here%s"
        .formatted(
            workItem,
            place.description(),
            place.textAt(watch, timeline).map(value -> ": " + value).orElse(""));
  }

  private void goToNextStatement(WorkItemId workItem) {
    long group = execution.now().group();
    timeline.findForward(
        new Search(event ->
            event instanceof Event.Reached && execution.workItem().id().equals(workItem))
            .trace(traced -> traced == group));
  }
}
