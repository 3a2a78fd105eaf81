package cldb.debugger.session;

import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.MotionEnd;
import cldb.engine.replay.Moment;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.history.HistoryStep;
import cldb.platform.history.Past;
import cldb.platform.history.RunHistory;
import cldb.platform.report.Failures;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stay in the past of a run, from the motion that leaves the present to the one that comes back.
 * It borrows the thread of the present's stop, so the host waits and notices nothing.
 */
final class PastVisit implements AutoCloseable {
  private final Run run;
  private final RunHistory history;
  private final BooleanSupplier cancelled;
  private volatile @Nullable Past past;
  private volatile boolean heedsPause = true;
  private volatile boolean abandoned;
  private volatile @Nullable DebuggedLaunch visited;
  private volatile @Nullable HistoryStep shown;

  /** No other command of the run may run while this is open. */
  PastVisit(Run run, RunHistory history, BooleanSupplier cancelled) {
    this.run = run;
    this.history = history;
    this.cancelled = cancelled;
  }

  /** Goes where motions lead until one leads to the present, and tells where there. */
  NextDestination travel(Exit departure) {
    var routes = new Routes(run, history, this);
    var home = new NextDestination(null, Objects.requireNonNull(departure.back()));
    NextDestination lastStop = home;
    HistoryStep here = null;
    for (Exit exit = departure; ; ) {
      Arrival.Back back = exit.back();
      lastStop = back == null ? lastStop : new NextDestination(here, back);
      NextDestination leg;
      try {
        leg = approach(routes.from(here, exit, lastStop), true);
      } catch (RuntimeException | Error e) {
        leg = retreat(lastStop, home, e);
      }
      here = leg.step();
      if (here == null) {
        return leg;
      }
      exit = here.launch().isPresent() ? stayIn(here, leg) : stopAt(here, leg);
    }
  }

  /** The run's buffers, once the present is saved. */
  Past past() {
    Past open = past;
    if (open == null) {
      open = history.visit();
      past = open;
    }
    return open;
  }

  /** The launch or call of the past that is stopped at. */
  Optional<HistoryStep> shown() {
    return Optional.ofNullable(shown);
  }

  /** Whether the launch that the past stands before has a breakpoint or a fault to stop at. */
  boolean replayToFindStop(HistoryStep step) {
    try (DebuggedLaunch launch = open(step)) {
      Optional<MotionEnd> first = launch.arrive(Arrival.Simple.FIRST_STOP);
      leave(launch);
      if (first.isPresent() && first.get().reason() == Stop.Reason.PAUSE) {
        throw new CancellationException();
      }
      return first.isPresent();
    } finally {
      visited = null;
    }
  }

  /** Brings what the user has asked for to a replay. Any thread may call it, at any time. */
  void poll() {
    boolean ends = isEnding();
    Past open = past;
    if (open != null && (ends || (heedsPause && run.isPauseWanted()))) {
      open.setInterrupted(true);
    }
    Optional.ofNullable(visited).ifPresent(ends ? DebuggedLaunch::cancel : DebuggedLaunch::poll);
  }

  /** Ends it from another thread, once the host can no longer go on. */
  void abandon() {
    abandoned = true;
    poll();
  }

  private boolean isEnding() {
    return abandoned || cancelled.getAsBoolean();
  }

  private NextDestination approach(NextDestination leg, boolean mayPause) {
    HistoryStep step = leg.step();
    if (step != null) {
      heedsPause = mayPause;
      // A call is shown with what it wrote, and a launch with what it found.
      past().goTo(step.position() + (step.launch().isPresent() ? 0 : 1));
      if (step.launch().isPresent() && !past().knowsInputs()) {
        throw new DebugException(
            "launch %d ran on the device, after one that the engine cannot stand in for"
                .formatted(step.launch().orElseThrow().number()));
      }
    }
    return leg;
  }

  /** Goes back to the last stop, or if even that fails, to the present. */
  private NextDestination retreat(
      NextDestination lastStop, NextDestination home, Throwable failure) {
    if (isEnding()) {
      throw new CancellationException();
    }
    heedsPause = false;
    Optional.ofNullable(past).ifPresent(open -> open.setInterrupted(false));
    try {
      return approach(new NextDestination(lastStop.step(), explained(lastStop, failure)), false);
    } catch (ExplainedFailure | CancellationException e) {
      return new NextDestination(null, explained(home, e));
    } finally {
      heedsPause = true;
    }
  }

  private static Arrival explained(NextDestination stop, Throwable failure) {
    var back = (Arrival.Back) stop.arrival();
    return switch (failure) {
      case CancellationException _ ->
          new Arrival.Back(back.moment(), MotionEnd.of(Stop.Reason.PAUSE));
      default -> back.because(Failures.explain("going through the run's past", failure));
    };
  }

  private Exit stayIn(HistoryStep step, NextDestination leg) {
    String remark = CommandWords.join(leg.remark(), past().doubt().orElse(""));
    try (DebuggedLaunch launch = open(step)) {
      shown = step;
      Exit exit = launch.stay(leg.arrival(), remark);
      leave(launch);
      return exit;
    } finally {
      shown = null;
      visited = null;
      past().setInterrupted(false);
    }
  }

  private Exit stopAt(HistoryStep step, NextDestination leg) {
    MotionEnd motionEnd = ((Arrival.Back) leg.arrival()).motionEnd();
    shown = step;
    try {
      Motion motion =
          run.hold(HostStop.atPastCall(run, step.entry(), motionEnd))
              .orElseThrow(CancellationException::new);
      return Exit.of(motion, new Arrival.Back(Moment.START, motionEnd));
    } finally {
      shown = null;
      past().setInterrupted(false);
    }
  }

  private DebuggedLaunch open(HistoryStep step) {
    var recipe = Past.recipeOf(step).orElseThrow();
    var launch =
        DebuggedLaunch.ofThePast(
            run,
            run.programs().recall(step, recipe.kernel()),
            past().launch(recipe.kernel()),
            recipe);
    visited = launch;
    return launch;
  }

  private void leave(DebuggedLaunch launch) {
    if (launch.isFinished()) {
      past().passed();
    } else {
      launch.discard();
    }
  }

  @Override
  public void close() {
    run.programs().forgetRecalled();
    Optional.ofNullable(past).ifPresent(Past::close);
  }
}
