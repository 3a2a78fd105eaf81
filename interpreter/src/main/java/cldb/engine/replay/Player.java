package cldb.engine.replay;

import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.run.ParallelRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of a launch at one moment, with the means to save and restore it. A {@link Pass} moves
 * it forward.
 *
 * <p>Between two groups the state is the buffers and the hit counts. Inside a group, which it has
 * then "entered", it is the interpreter's as well; compiled code never stops inside a group. Going
 * back is restoring a checkpoint, and passing forward from there with the user's edits applied
 * again.
 */
final class Player implements AutoCloseable {
  final BoundLaunch launch;
  final Effects effects;
  final InterpretedGroup interpreted;
  final CompiledTier compiled;
  final History history = new History();
  final Edits edits = new Edits();
  final Interrupt interrupt;
  final Relay relay = new Relay();

  long group;
  boolean entered;
  boolean showsLastStep;

  /** Whether groups have been seen to depend on each other, so that they cannot run ahead. */
  boolean groupsCollide;

  /** Every pass counts these probes' hits, so that the counts are a function of the moment. */
  private List<Probe> counting = List.of();

  long[] hits = {};

  volatile @Nullable ParallelRun parallel;
  private volatile long progress;

  /** Goes up with every move, so that views can tell that they are stale. */
  long moves;

  /** From where the next move that is not silent must replay, for prints or faults to be heard. */
  private @Nullable Moment unheardFrom;

  private @Nullable Evaluator evaluator;

  private long runTime;
  private long clockStart;
  private boolean closed;

  Player(Launch launch, Settings settings, LaunchOutput output) {
    this.launch = new BoundLaunch(launch, settings);
    this.launch.memory().journalTo(history.journal);
    this.effects = new Effects(output);
    this.interpreted = new InterpretedGroup(this.launch, relay);
    this.compiled = new CompiledTier(this.launch, output, relay);
    this.interrupt = new Interrupt(this.launch.halt);
  }

  Moment now() {
    return new Moment(group, entered ? 2 * steps() - (showsLastStep ? 1 : 0) : 0);
  }

  long steps() {
    return entered ? interpreted.executed() + 1 : 0;
  }

  boolean isFinished() {
    return group == launch.range().groupCount();
  }

  /** Brings the state up to what a search relies on: its hit counts, and all output so far. */
  void prepareFor(Search search) {
    requireOpen();
    List<Probe> wanted = new ArrayList<>(search.probes);
    wanted.removeIf(probe -> probe.hits() == null);
    Moment origin = now();
    if (!counting.containsAll(wanted)) {
      counting = wanted;
      compiled.dropRunner();
      restore(Moment.START);
    }
    if (!search.silent || !origin.equals(now())) {
      goTo(origin);
    }
  }

  Probes probesFor(List<Probe> others) {
    return new Probes(launch, counting, others);
  }

  /** Runs forward. The events of the present moment are offered only when asked for. */
  Outcome play(Search search, boolean offersFirst) {
    Pass pass = Pass.searching(this, search, offersFirst);
    return attend(search.silent, pass::run);
  }

  void goTo(Moment goal) {
    goTo(goal, false);
  }

  /** False if it was interrupted on the way. */
  boolean goTo(Moment goal, boolean interruptible) {
    requireOpen();
    Moment from = unheardFrom != null && unheardFrom.isBefore(goal) ? unheardFrom : goal;
    if (from.settled().isBefore(now().settled())) {
      restore(from);
    }
    unheardFrom = null;
    return replayTo(goal, false, interruptible);
  }

  /** Like {@link #goTo} inside a pass, whose silence it keeps. A group may have been half run. */
  void returnTo(Moment goal) {
    restore(goal);
    replayTo(goal, effects.silent, false);
  }

  /**
   * Goes back after the history has run out of room. The pages up to here have been saved before,
   * so the way needs no more room as long as it takes no checkpoint.
   */
  void retreatTo(Moment origin) {
    interrupt.settleHalt();
    history.full = true;
    try {
      restore(origin);
      replayTo(origin, true, false);
    } finally {
      history.full = false;
    }
  }

  private boolean replayTo(Moment goal, boolean silent, boolean interruptible) {
    if (now().settled().isBefore(goal.settled())
        && attend(silent, Pass.moving(this, goal, interruptible)::run)
            instanceof Outcome.Interrupted) {
      return false;
    }
    showsLastStep = entered && goal.showsLastStep();
    moves++;
    return true;
  }

  /** Runs something that listens to the runners, on the clock. These nest. */
  <T> T attend(boolean silent, Supplier<T> work) {
    Monitor outer = relay.listener;
    boolean outerSilent = effects.silent;
    Moment origin = now();
    if (outer == null) {
      clockStart = System.nanoTime();
    }
    effects.silent = silent;
    try {
      return work.get();
    } finally {
      if (outer == null) {
        runTime = runTime();
        unheardFrom = effects.missed && unheardFrom == null ? origin : unheardFrom;
        effects.missed = false;
      }
      relay.listener = outer;
      effects.silent = outerSilent;
      moves++;
    }
  }

  private long runTime() {
    return runTime + System.nanoTime() - clockStart;
  }

  void checkpointIfDue() {
    if (history.isDue(runTime())) {
      checkpoint();
    }
  }

  void noteProgress() {
    progress = group;
  }

  void checkpoint() {
    noteProgress();
    if (history.latest().moment().isBefore(now().settled())) {
      history.add(
          new Checkpoint(
              now().settled(),
              runTime(),
              entered ? interpreted.snapshot() : null,
              hits.clone(),
              effects.prints,
              effects.faults));
    }
  }

  /** Goes to the latest checkpoint that is not after a moment. */
  void restore(Moment moment) {
    Checkpoint checkpoint = history.rewindTo(moment.settled());
    group = checkpoint.moment().group();
    InterpretedGroup.Snapshot snapshot = checkpoint.group();
    entered = snapshot != null;
    if (snapshot != null) {
      interpreted.restore(snapshot);
    }
    showsLastStep = false;
    hits = Arrays.copyOf(checkpoint.hits(), counting.size());
    effects.prints = checkpoint.prints();
    effects.faults = checkpoint.faults();
    runTime = checkpoint.runTime();
    clockStart = System.nanoTime();
    applyEdits();
  }

  void enterGroup() {
    interpreted.begin(group);
    entered = true;
    applyEdits();
  }

  void leaveGroup() {
    group++;
    entered = false;
    effects.beginGroup();
  }

  /** The interpreted group, at its first step if it has not been entered yet. */
  InterpretedGroup shownGroup() {
    requireOpen();
    if (isFinished()) {
      throw new IllegalStateException("the launch has finished");
    }
    if (!entered) {
      interpreted.begin(group);
    }
    return interpreted;
  }

  /** Makes a change now and in every replay of this moment, and forgets later ones. */
  void edit(Watchpoint place, Runnable change) {
    Moment moment = Moment.afterSteps(group, Math.max(1, steps()));
    change.run();
    edits.add(moment, place, change);
    if (effects.forgetFuture(group)) {
      unheardFrom = Moment.START;
    }
  }

  void applyEdits() {
    edits.applyAt(now());
  }

  @Nullable Moment nextEdit() {
    return edits.firstAfter(now());
  }

  /** Whether the next group is better off in the interpreter, whatever is looked for. */
  boolean prefersInterpreter() {
    return launch.prefersInterpreter(0);
  }

  Evaluator evaluator() {
    if (evaluator == null) {
      evaluator = new Evaluator(launch);
    }
    return evaluator;
  }

  long groupsDone() {
    ParallelRun run = parallel;
    return run == null ? progress : run.groupsDone();
  }

  /** Touching memory that has been freed would end the whole process. */
  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the execution has been closed");
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    moves++;
    compiled.close();
    interpreted.close();
    history.close();
    launch.close();
  }
}
