package cldb.debugger.motion;

import cldb.debugger.DebugException;
import cldb.debugger.Position;
import cldb.debugger.Way;
import cldb.debugger.value.StoppedMemory;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Provenance;
import cldb.engine.replay.Watchpoint;
import cldb.frontend.source.Span;
import java.util.Optional;

/** Follows a value back through the stores, loads and calls of one launch, to where it was made. */
final class OriginSearch {
  private final Timeline timeline;
  private final Execution execution;
  private Trail trail;

  /** The last statement to which the value is known to lead. */
  private Moment reached;

  OriginSearch(Timeline timeline, Trail trail) {
    this.timeline = timeline;
    this.execution = timeline.execution();
    this.trail = trail;
    this.reached = execution.now();
  }

  MotionEnd follow(WatchedPlace value) {
    WatchedPlace place = value;
    while (true) {
      Watchpoint watch =
          place
              .in(execution.launch(), false, true)
              .orElseThrow(
                  () -> new DebugException(value.description() + " is not in this launch"));
      if (watch instanceof Watchpoint.OnMemory) {
        Optional<MotionEnd> store = new Writers(timeline).find(place);
        if (store.isEmpty()) {
          timeline.goTo(reached);
          return end(place.neverStored())
              .then(new Writers(timeline).sequel(place, trail).orElse(null));
        }
        if (!execution.now().showsLastStep()) {
          return end(String.valueOf(store.get().note()));
        }
      }
      Provenance provenance = execution.provenanceOf(watch).orElseThrow(MotionInterrupted::new);
      reached = provenance.statement();
      timeline.goTo(reached);
      provenance.path().reversed().forEach(this::note);
      switch (provenance.source()) {
        case Provenance.Began how -> {
          return end(explain(how));
        }
        case Provenance.Loaded load -> {
          Optional<WatchedPlace> source = placeOf(load);
          if (source.isEmpty()) {
            return end("the value is from a read here that faulted");
          }
          place = source.get();
          timeline.goTo(load.moment());
        }
      }
    }
  }

  private Optional<WatchedPlace> placeOf(Provenance.Loaded load) {
    return new StoppedMemory(timeline, execution.workItem().id())
        .element(load.pointer(), load.size());
  }

  private void note(Provenance.Passage passage) {
    Span statement = passage.span();
    Span shown = timeline.program().sources().asShown(statement);
    long launch = execution.launch().number();
    Position position = timeline.program().sources().positionOf(statement);
    trail =
        trail.then(
            new Way.Hop(
                shown.file().lineText(shown.line()).strip(),
                "launch %d, work-item %s, %s"
                    .formatted(launch, execution.workItem().id(), position),
                new RemainingMotion.ToLaunch(
                    launch, new Arrival.AtMoment(passage.moment(), execution.recipe()))));
  }

  private static String explain(Provenance.Began how) {
    return switch (how) {
      case COMPUTED -> "the value is computed by this statement";
      case CONSTANT -> "the value is a constant in this statement";
      case ARGUMENT -> "the value is an argument of this launch";
      case UNDEFINED -> "the value is that of a variable which was declared with none";
      case SET -> "you set the value here";
    };
  }

  private MotionEnd end(String conclusion) {
    return MotionEnd.at(trail.endingWith(conclusion, null));
  }
}
