package cldb.debugger.motion;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.Value;
import cldb.debugger.program.Expression;
import cldb.debugger.value.FrameCursor;
import cldb.debugger.value.KernelFrame;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Search;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks at one expression in many work-items, on the same visit, and comes back. */
public final class Surveys {
  private final Timeline timeline;
  private final Execution execution;
  private final BooleanSupplier cancelled;

  public Surveys(Timeline timeline, BooleanSupplier cancelled) {
    this.timeline = timeline;
    this.execution = timeline.execution();
    this.cancelled = cancelled;
  }

  public List<StoppedLaunch.Row> acrossGroup(String expression, FrameCursor frame) {
    timeline.program().expressions().value(expression, frame.codePoint()).requirePure();
    long group = execution.now().group();
    return andBack(() -> rows(expression, group, Visit.of(frame, timeline)));
  }

  /** The motion may lead to before this launch if {@code hasHistory}. */
  public Optional<Motion> toWriter(DataPlace place, boolean hasHistory) {
    boolean lasts = hasHistory && new Writers(timeline).sequel(place, null).isPresent();
    return andBack(
        () ->
            new Writers(timeline)
                .find(place)
                .<Motion>map(_ -> new Motion.Writer(place, execution.now().group()))
                .or(() -> lasts ? Optional.of(new Motion.Writer(place, -1)) : Optional.empty()));
  }

  public void acrossRange(String text, FrameCursor frame, StoppedLaunch.Samples samples) {
    Expression expression =
        timeline.program().expressions().value(text, frame.codePoint()).requirePure();
    Type type = expression.tree().type();
    if (!(type.representation() instanceof ScalarType scalar)) {
      throw new DebugException(
          "'" + text + "' is " + type + ", and the map needs one number for each work-item");
    }
    Visit visit = andBack(() -> Visit.of(frame, timeline));
    andBack(
        () -> {
          var sampler = new VisitSampler(timeline.range(), visit, scalar, samples);
          if (!execution.sample(visit.marks(), expression.code(), sampler)) {
            throw new MotionInterrupted();
          }
          return sampler;
        });
  }

  /** Does something with memory as it was when the launch began. */
  public <T> T atStart(Supplier<T> action) {
    return andBack(
        () -> {
          timeline.goTo(Moment.START);
          return action.get();
        });
  }

  private List<StoppedLaunch.Row> rows(String expression, long group, Visit visit) {
    NdRange range = timeline.range();
    List<Visit.Tally> tallies =
        Stream.generate(visit::newTally).limit(range.groupSize(group)).toList();
    var values = new HashMap<Integer, String>();
    var settled = new BitSet();
    Predicate<Event> judge =
        event -> {
          int index = execution.workItem().localIndex();
          Visit.Tally tally = tallies.get(index).count(event);
          if (tally.hasArrived()) {
            values.put(index, valueHere(expression));
          }
          settled.set(index, tally.hasArrivedOrPassed());
          return settled.nextClearBit(0) == tallies.size();
        };

    execution.goTo(Moment.startOf(group));
    timeline.findForward(
        visit.addTo(new Search(judge), null).until(Moment.startOf(group + 1)).silent());
    return IntStream.range(0, tallies.size())
        .mapToObj(index -> new StoppedLaunch.Row(range.workItem(group, index), values.get(index)))
        .toList();
  }

  private String valueHere(String expression) {
    try {
      return KernelFrame.current(timeline).evaluate(expression).text(Value.Radix.DECIMAL);
    } catch (DebugException e) {
      return "<" + e.getMessage() + ">";
    }
  }

  private <T> T andBack(Supplier<T> trip) {
    Moment origin = execution.now();
    try {
      return timeline.attempt(trip, cancelled).orElseThrow(() -> new DebugException("cancelled"));
    } finally {
      execution.goTo(origin);
    }
  }
}
