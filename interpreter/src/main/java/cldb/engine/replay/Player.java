package cldb.engine.replay;

import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.loops.HotLoops;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of a launch at one moment, with the means to save and restore it. A {@link Pass} moves
 * it forward.
 *
 * <p>A moment is a {@link PlayerPosition}, the buffers, the {@link HitCounts} and the numbers of
 * its group's {@link OutputLedger}. Going back is restoring a checkpoint, and passing forward from
 * there with the user's edits applied again.
 */
final class Player implements AutoCloseable {
  private enum State {
    /** It stands at a moment, and may be looked at. */
    AT_REST,
    /** Something listens to the runners, and the clock runs. */
    MOVING,
    /** Its memory has been freed, and touching that would end the whole process. */
    CLOSED
  }

  final BoundLaunch launch;
  final OutputLedger effects;
  final InterpretedGroup interpreted;
  final HotLoops loops;
  final CompiledTier compiled;
  final History history = new History();
  final Edits edits;
  final Interrupt interrupt;
  final ForwardingMonitor forwarder = new ForwardingMonitor();

  final PlayerPosition position;
  final HitCounts hits = new HitCounts();
  final Progress progress = new Progress();
  private final RunClock clock = new RunClock();
  private State state = State.AT_REST;

  /** Goes up with every move, so that views can tell that they are stale. */
  long moves;

  /** From where the next move that is not silent must replay, for prints or faults to be heard. */
  private @Nullable Moment unheardFrom;

  private @Nullable Evaluator evaluator;

  Player(Launch launch, Settings settings, Edits edits, LaunchOutput output) {
    this.edits = edits;
    this.launch = new BoundLaunch(launch, settings);
    this.launch.memory().journalTo(history.journal);
    this.effects = new OutputLedger(output);
    this.interpreted = new InterpretedGroup(this.launch, forwarder);
    this.loops = new HotLoops(interpreted);
    this.position = new PlayerPosition(interpreted, launch.range().groupCount());
    this.compiled = new CompiledTier(this.launch, output, forwarder);
    this.interrupt = new Interrupt(this.launch.halt);
  }

  Moment now() {
    return position.moment();
  }

  boolean isFinished() {
    return position.groupsLeft() == 0;
  }

  /** Whether no edit lies ahead, and nothing from here on has been printed or reported. */
  boolean isFutureUntouched() {
    return nextEdit() == null && effects.areNewFrom(position.group());
  }

  /** Whether groups may run ahead out of order, to be undone if that turns out wrong. */
  boolean mayGuess() {
    return !history.full && !interrupt.isPending() && nextEdit() == null;
  }

  /** Brings the state up to what a search relies on: its hit counts, and all output so far. */
  void prepareFor(Search search) {
    requireOpen();

    Moment origin = now();
    if (hits.takeOn(search.probes)) {
      compiled.dropRunner();
      restore(Moment.START);
    }
    if (!search.silent || !origin.equals(now())) {
      goTo(origin);
    }
  }

  Probes probesFor(List<Probe> others) {
    return new Probes(launch, hits.probes(), others);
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
    interrupt.wake();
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
    position.showLastStep(goal.showsLastStep());
    moves++;
    return true;
  }

  /** Runs something that listens to the runners, on the clock. These nest. */
  <T> T attend(boolean silent, Supplier<T> work) {
    Monitor outer = forwarder.listener;
    boolean outerSilent = effects.silent;
    Moment origin = now();
    boolean wasAtRest = state == State.AT_REST;
    if (wasAtRest) {
      state = State.MOVING;
      clock.start();
    }
    effects.silent = silent;
    try {
      return work.get();
    } finally {
      if (wasAtRest) {
        state = State.AT_REST;
        clock.stop();
        unheardFrom = effects.missed && unheardFrom == null ? origin : unheardFrom;
        effects.missed = false;
      }
      forwarder.listener = outer;
      effects.silent = outerSilent;
      moves++;
    }
  }

  void checkpointIfDue() {
    if (history.isDue(clock.read())) {
      checkpoint();
    }
  }

  void checkpoint() {
    progress.note(position.group());
    if (history.latest().moment().isBefore(now().settled())) {
      history.add(
          new Checkpoint(
              now().settled(),
              clock.read(),
              position.snapshot(),
              hits.snapshot(),
              effects.prints,
              effects.faults));
    }
  }

  /** Goes to the latest checkpoint that is not after a moment. */
  void restore(Moment moment) {
    Checkpoint checkpoint = history.rewindTo(moment.settled());
    position.restore(checkpoint);
    hits.restore(checkpoint.hits());
    effects.prints = checkpoint.prints();
    effects.faults = checkpoint.faults();
    clock.restartAt(checkpoint.runTime());
    applyEdits();
  }

  void enterGroup() {
    position.enterGroup();
    applyEdits();
  }

  void leaveGroup() {
    position.standBefore(position.group() + 1);
    effects.beginGroup();
  }

  /** The interpreted group, at its first step if it has not been entered yet. */
  InterpretedGroup shownGroup() {
    requireOpen();
    if (isFinished()) {
      throw new IllegalStateException("the launch has finished");
    }
    if (!position.isInGroup()) {
      interpreted.begin(position.group());
    }
    return interpreted;
  }

  /** Makes a change now and in every replay of this moment, and forgets later ones. */
  void edit(Watchpoint place, Consumer<Player> change) {
    Moment moment = Moment.afterSteps(position.group(), Math.max(1, position.steps()));
    change.accept(this);
    edits.add(moment, place, change);
    if (effects.forgetFuture(position.group())) {
      unheardFrom = Moment.START;
    }
  }

  void applyEdits() {
    edits.applyAt(now(), this);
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

  private void requireOpen() {
    if (state == State.CLOSED) {
      throw new IllegalStateException("the execution has been closed");
    }
  }

  @Override
  public void close() {
    if (state == State.CLOSED) {
      return;
    }
    state = State.CLOSED;
    moves++;
    compiled.close();
    interpreted.close();
    history.close();
    launch.close();
  }
}
