package cldb.debugger.motion;

import cldb.debugger.DataPlace;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Buffer;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Goes back to what gave a place its value: a store, the user, a call or a declaration. */
final class Writers {
  private final Timeline timeline;
  private final Execution execution;

  Writers(Timeline timeline) {
    this.timeline = timeline;
    this.execution = timeline.execution();
  }

  /** If the value is older than the launch, it stays where it is, and the end has a sequel. */
  MotionEnd goTo(Motion.Writer motion, MotionEnd from) {
    Moment origin = execution.now();
    DataPlace place = motion.place();
    Optional<RemainingMotion> earlier = sequel(place, null);
    if (motion.lastGroup() < 0) {
      return from.again(place.neverStored()).then(earlier.orElse(null));
    }
    if (motion.lastGroup() < origin.group()) {
      timeline.goTo(Moment.startOf(motion.lastGroup() + 1));
    }
    return find(place)
        .orElseGet(
            () -> {
              timeline.goTo(origin);
              return from.again(place.neverStored()).then(earlier.orElse(null));
            });
  }

  /** The way on to before the launch, for a place that outlasts launches. */
  Optional<RemainingMotion> sequel(DataPlace place, @Nullable Trail trail) {
    if (place instanceof WatchedPlace watched
        && watched.in(execution.launch(), false, true).orElse(null)
            instanceof Watchpoint.OnMemory bytes) {
      return Optional.ofNullable(execution.workItem().allocation(bytes.pointer()))
          .map(
              allocation -> {
                Buffer buffer = allocation.buffer();
                return buffer == null
                    ? null
                    : new RemainingMotion.Writer(
                        watched,
                        buffer.root(),
                        buffer.offsetInRoot() + allocation.offsetOf(bytes.pointer()),
                        bytes.size(),
                        trail,
                        null);
              });
    }
    return Optional.empty();
  }

  /** Empty, with the launch at some earlier moment, if the value is older than the launch. */
  Optional<MotionEnd> find(DataPlace place) {
    return place instanceof WatchedPlace watched
        ? watched
            .in(execution.launch(), false, true)
            .flatMap(watch -> find(watched, watch))
            .map(note -> MotionEnd.of(Stop.Reason.JUMP, note))
        : Optional.empty();
  }

  private Optional<String> find(WatchedPlace place, Watchpoint watch) {
    Optional<Moment> edit = execution.lastEditOf(watch);
    var search = new Search(_ -> true).watchpoints(List.of(watch));
    edit.ifPresent(search::until);
    return switch (execution.backward(search)) {
      case Outcome.Interrupted _ -> throw new MotionInterrupted();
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
        new Search(
                event ->
                    event instanceof Event.Reached && execution.workItem().id().equals(workItem))
            .trace(traced -> traced == group));
  }
}
