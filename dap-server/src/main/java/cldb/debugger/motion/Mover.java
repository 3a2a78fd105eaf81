package cldb.debugger.motion;

import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.RunFinding;
import cldb.debugger.Stop;
import cldb.debugger.breakpoint.ChosenWorkItem;
import cldb.debugger.breakpoint.LaunchBreakpoints;
import cldb.debugger.source.SourceMap;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.ResourceException;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Outcome;
import cldb.engine.replay.Probe;
import cldb.engine.replay.Search;
import cldb.frontend.source.Span;
import cldb.platform.report.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out motions on one launch. */
public final class Mover {
  private static final String CHANGED_SINCE =
      "this launch has other code, checks or values than it had then; follow the value again";

  /** What a motion must heed while it runs. */
  public interface Conditions {
    /** Brings the timeline's breakpoints up to date with the user's. */
    void arm();

    /** Whether the user wants the launch to stand still, or to end. */
    boolean isPaused();

    /** Whether a fault of this kind may stop here. It is asked before the fault is described. */
    boolean stopsAt(CheckKind kind, Span span);

    boolean isSilenced(Fault fault);
  }

  private final Timeline timeline;
  private final Execution execution;
  private final Conditions conditions;

  public Mover(Timeline timeline, Conditions conditions) {
    this.timeline = timeline;
    this.execution = timeline.execution();
    this.conditions = conditions;
  }

  /** Takes up a motion that comes from outside the launch. Empty when the launch has ended. */
  public Optional<MotionEnd> arrive(Arrival arrival) {
    if (arrival instanceof Arrival.Back back) {
      execution.goTo(back.moment());
    } else if (arrival != Arrival.Simple.PAST_THE_END && !execution.now().equals(Moment.START)) {
      execution.goTo(Moment.START);
    }
    return switch (arrival) {
      case Arrival.Back back -> Optional.of(back.motionEnd());
      case Arrival.First first -> enter(first.reason(), first.workItem());
      case Arrival.AtMoment at -> toMoment(at).or(() -> atFirstStatement(CHANGED_SINCE));
      case Arrival.AtFinding(RunFinding finding) -> toFinding(finding);
      case Arrival.Simple.FIRST_STOP -> start();
      case Arrival.Simple.PAST_THE_END -> forward(Goal.Open.END, Stop.Reason.STEP);
      case Arrival.Simple.LAST_STOP -> fromTheEnd(this::reverse);
      case Arrival.Simple.LAST_STATEMENT -> fromTheEnd(this::lastStatement);
      case Arrival.Store(WatchedPlace place, Trail trail) ->
          fromTheEnd(
              () ->
                  trail != null
                      ? new OriginSearch(timeline, trail).follow(place)
                      : new Writers(timeline)
                          .find(place)
                          .orElseThrow(() -> new DebugException(place.neverStored())));
    };
  }

  /**
   * From the start of the launch to its first stop. Empty when the launch has ended. A bug in cldb
   * makes a stop at the first statement, from where the user may find a way round it.
   */
  private Optional<MotionEnd> start() {
    try {
      return toNextStop();
    } catch (ResourceException | CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      String failure = describe(e);
      execution.goTo(Moment.START);
      return enter(Stop.Reason.ENTRY, null).map(first -> first.withNote(failure));
    }
  }

  /** From the start of the launch to the first statement, of one work-item if it is in range. */
  private Optional<MotionEnd> enter(Stop.Reason reason, @Nullable WorkItemId workItem) {
    if (workItem != null && timeline.range().contains(workItem)) {
      return forward(new Goal.FirstStatement(timeline.range().groupOf(workItem), workItem), reason);
    }
    Optional<MotionEnd> first = forward(new Goal.FirstStatement(0, null), reason);
    return workItem == null
        ? first
        : first.map(at -> at.withNote(ChosenWorkItem.outside(workItem, execution.launch())));
  }

  /** Leaves a stop. Empty when the launch has ended. A motion that fails stays, and says why. */
  public Optional<MotionEnd> move(Motion motion, MotionEnd from) {
    return orStay(from, () -> carryOut(motion, from));
  }

  private Optional<MotionEnd> fromTheEnd(Supplier<MotionEnd> trip) {
    return orStay(
        MotionEnd.of(Stop.Reason.STEP),
        () ->
            jump(
                () -> {
                  timeline.findForward(new Search(_ -> false));
                  return trip.get();
                }));
  }

  /** From the end of the launch. Nothing is stored after it, so the results can be seen there. */
  private MotionEnd lastStatement() {
    timeline.findBackward(new Search(Event.Reached.class::isInstance).trace(_ -> true));
    return MotionEnd.of(Stop.Reason.STEP);
  }

  private Optional<MotionEnd> orStay(MotionEnd from, Supplier<Optional<MotionEnd>> motion) {
    Moment origin = execution.now();
    String failure;
    try {
      return motion.get();
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      failure = describe(e);
    }
    execution.goTo(origin);
    return Optional.of(from.again(failure));
  }

  private String describe(Throwable failure) {
    return Failures.explain("running kernel '" + execution.launch().kernel().name() + "'", failure);
  }

  private Optional<MotionEnd> toNextStop() {
    return forward(Goal.Open.ANY_STOP, Stop.Reason.BREAKPOINT);
  }

  private Optional<MotionEnd> carryOut(Motion motion, MotionEnd from) {
    return switch (motion) {
      case Motion.Simple simple -> carryOut(simple, from);
      case Motion.StepInto(String function) ->
          forward(WorkItemStep.into(timeline, function::equals), Stop.Reason.STEP);
      case Motion.Finish(int frame) -> forward(WorkItemStep.out(timeline, frame), Stop.Reason.STEP);
      case Motion.Advance advance ->
          forward(WorkItemStep.advance(timeline, advance), Stop.Reason.STEP);
      case Motion.Focus(WorkItemId workItem) ->
          jump(() -> new DirectMotions(timeline).focus(workItem));
      case Motion.Writer writer -> jump(() -> new Writers(timeline).goTo(writer, from));
      case Motion.Origin(DataPlace place) ->
          jump(
              () ->
                  new OriginSearch(timeline, Trail.of(place.description()))
                      .follow((WatchedPlace) place));
      case Motion.ToLaunch _, Motion.ToBookmark _ ->
          goTo(RemainingMotion.of(motion).orElseThrow(), from);
    };
  }

  private Optional<MotionEnd> goTo(RemainingMotion place, MotionEnd from) {
    if (!(place instanceof RemainingMotion.ToLaunch(long number, Arrival arrival))
        || number != execution.launch().number()) {
      return Optional.of(from.then(place));
    }
    return arrival instanceof Arrival.AtMoment at
        ? toMoment(at).or(() -> Optional.of(from.again(CHANGED_SINCE)))
        : arrive(arrival);
  }

  /** Empty if the moment no longer means what it did. */
  private Optional<MotionEnd> toMoment(Arrival.AtMoment at) {
    if (!at.recipe().isSameAs(execution.recipe())) {
      return Optional.empty();
    }
    return jump(
        () -> {
          timeline.goTo(at.moment());
          return MotionEnd.of(Stop.Reason.JUMP);
        });
  }

  /** From the start of the launch, past breakpoints and other faults. */
  private Optional<MotionEnd> toFinding(RunFinding finding) {
    SourceMap sources = timeline.program().sources();
    var search =
        new Search(Event.Faulted.class::isInstance)
            .faults(
                (kind, span) ->
                    kind.equals(finding.kind())
                        && sources.positionOf(span).equals(finding.position()));
    while (!conditions.isPaused()) {
      Outcome outcome = execution.forward(search);
      if (outcome instanceof Outcome.Stopped(List<Event> events)) {
        return Optional.of(MotionEnd.of(Stop.Reason.FAULT, events, List.of()));
      } else if (outcome instanceof Outcome.Exhausted) {
        return atFirstStatement(
            "spot-check's trial met the %s, but the launch itself ran without that check"
                .formatted(finding.summary()));
      }
    }
    return Optional.of(MotionEnd.of(Stop.Reason.PAUSE));
  }

  /** In place of one that cannot be found. */
  private Optional<MotionEnd> atFirstStatement(String why) {
    return arrive(Arrival.First.STATEMENT).map(first -> first.because(why));
  }

  private Optional<MotionEnd> carryOut(Motion.Simple motion, MotionEnd from) {
    return switch (motion) {
      case CONTINUE -> toNextStop();
      case STEP_IN -> forward(WorkItemStep.into(timeline, _ -> true), Stop.Reason.STEP);
      case STEP_OVER -> forward(WorkItemStep.over(timeline), Stop.Reason.STEP);
      case STEP_OUT -> forward(WorkItemStep.out(timeline, 0), Stop.Reason.STEP);
      case LATER_LINE -> forward(WorkItemStep.toLaterLine(timeline), Stop.Reason.STEP);
      case NEXT_GROUP ->
          forward(new Goal.FirstStatement(execution.now().group() + 1, null), Stop.Reason.STEP);
      case NEXT_LAUNCH -> forward(Goal.Open.END, Stop.Reason.STEP);
      case END_OF_LAUNCH ->
          forward(Goal.Open.END, Stop.Reason.STEP)
              .or(() -> timeline.attempt(this::lastStatement, () -> false));
      case RELOAD -> Optional.of(from.then(RemainingMotion.Simple.RELOAD));
      case STEP_BACK -> jump(() -> new BackStep(timeline, false).take());
      case STEP_BACK_IN -> jump(() -> new BackStep(timeline, true).take());
      case REVERSE_CONTINUE -> jump(this::reverse);
      case OTHER_ACCESS ->
          jump(
              () ->
                  new DirectMotions(timeline)
                      .related(
                          Objects.requireNonNull(Objects.requireNonNull(from.fault()).related())));
    };
  }

  private Optional<MotionEnd> forward(Goal goal, Stop.Reason arrival) {
    var trips = new ArrayList<LaunchBreakpoints.Trip>();
    while (true) {
      conditions.arm();
      var search = new Search(event -> judge(event, goal, trips)).faults(conditions::stopsAt);
      LongPredicate traced = goal.traced();
      if (traced != null) {
        search.trace(traced).depth(goal::depth);
      }
      Outcome outcome =
          execution.forward(timeline.breakpoints().addTo(search, true, goal.probes()));
      if (outcome instanceof Outcome.Stopped(List<Event> events)) {
        return Optional.of(MotionEnd.of(arrival, events, trips));
      } else if (outcome instanceof Outcome.Exhausted) {
        return Optional.empty();
      } else if (conditions.isPaused()) {
        return Optional.of(MotionEnd.of(Stop.Reason.PAUSE));
      }
    }
  }

  private boolean judge(Event event, Goal goal, List<LaunchBreakpoints.Trip> trips) {
    return switch (event) {
      case Event.Faulted(Fault fault) -> !conditions.isSilenced(fault);
      case Event.Began _ -> false;
      case Event.Reached _, Event.Returned _ -> goal.arrives(event, execution.workItem());
      case Event.Hit _, Event.ConditionFailed _, Event.Accessed _ -> {
        List<LaunchBreakpoints.Trip> tripped = timeline.breakpoints().trips(event);
        yield (!tripped.isEmpty() && goal.yieldsTo(execution.workItem()) && trips.addAll(tripped))
            || (event instanceof Event.Hit(Probe probe) && goal.probes().contains(probe));
      }
    };
  }

  private MotionEnd reverse() {
    LaunchBreakpoints breakpoints = timeline.breakpoints();
    var search = new Search(event -> judge(event, Goal.Open.ANY_STOP, new ArrayList<>()));
    return switch (execution.backward(
        breakpoints.addTo(search, false, List.of()).faults(conditions::stopsAt))) {
      case Outcome.Stopped(List<Event> events) ->
          MotionEnd.of(
              Stop.Reason.BREAKPOINT,
              events,
              events.stream().flatMap(event -> breakpoints.trips(event).stream()).toList());
      case Outcome.Exhausted _ ->
          MotionEnd.of(Stop.Reason.ENTRY, Motion.START_OF_HISTORY)
              .then(RemainingMotion.Simple.REVERSE_CONTINUE);
      case Outcome.Interrupted _ -> throw new MotionInterrupted();
    };
  }

  /**
   * A motion that a pause takes back to where it began, or as far as it gets in a second or two.
   */
  private Optional<MotionEnd> jump(Supplier<MotionEnd> trip) {
    Supplier<MotionEnd> armedTrip =
        () -> {
          conditions.arm();
          return trip.get();
        };
    return timeline
        .attempt(armedTrip, conditions::isPaused)
        .or(() -> Optional.of(MotionEnd.of(Stop.Reason.PAUSE)));
  }
}
