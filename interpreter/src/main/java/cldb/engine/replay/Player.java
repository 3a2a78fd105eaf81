package cldb.engine.replay;

import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.memory.Allocation;
import cldb.engine.run.ParallelRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of a launch at one moment, with the means to save and restore it. A {@link Pass} moves
 * it forward.
 */
final class Player implements AutoCloseable {
  final BoundLaunch launch;
  final Effects effects;
  final InterpretedGroup interpreted;
  final History history = new History();

  /**
   * The user's changes, by their settled moment. Each sets values, so repeating one is harmless.
   */
  private final NavigableMap<Moment, List<Runnable>> edits = new TreeMap<>();

  private final AtomicBoolean interrupted = new AtomicBoolean();
  private final Monitor monitor = new Relay();

  long group;
  boolean entered;
  boolean showsLastStep;

  /** Whether groups have been seen to depend on each other, so that they cannot run ahead. */
  boolean groupsCollide;

  /** Every pass counts these probes' hits, so that the counts are a function of the moment. */
  private List<Probe> counting = List.of();

  long[] hits = {};

  /** Hears what the runners do. */
  @Nullable Monitor listener;

  volatile @Nullable ParallelRun parallel;
  private volatile long progress;

  /** Goes up with every move, so that views can tell that they are stale. */
  long moves;

  /** From where the next move that is not silent must replay, for prints or faults to be heard. */
  private @Nullable Moment unheardFrom;

  private @Nullable Evaluator evaluator;
  private @Nullable Compiled compiled;
  private List<Allocation> watched = List.of();
  private long runTime;
  private long clockStart;
  private boolean closed;

  private record Compiled(Probes probes, GroupRunner runner) {}

  Player(Launch launch, Settings settings, LaunchOutput output) {
    this.launch = new BoundLaunch(launch, settings);
    this.launch.memory().journalTo(history.journal);
    this.effects = new Effects(output);
    this.interpreted = new InterpretedGroup(this.launch, monitor);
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
      dropCompiled();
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
    Pass pass = new Pass(this, search, probesFor(search.probes), true, offersFirst);
    return attend(search.silent, pass::run);
  }

  void goTo(Moment goal) {
    requireOpen();
    Moment from = unheardFrom != null && unheardFrom.isBefore(goal) ? unheardFrom : goal;
    if (from.settled().isBefore(now().settled())) {
      restore(from);
    }
    unheardFrom = null;
    replayTo(goal, false);
  }

  /** Like {@link #goTo} inside a pass, whose silence it keeps. */
  void returnTo(Moment goal) {
    restore(goal);
    replayTo(goal, effects.silent);
  }

  private void replayTo(Moment goal, boolean silent) {
    if (now().settled().isBefore(goal.settled())) {
      Probes probes = probesFor(List.of());
      attend(silent, new Pass(this, new Search(_ -> false).until(goal), probes, false, false)::run);
    }
    showsLastStep = entered && goal.showsLastStep();
    moves++;
  }

  /** Runs something that listens to the runners, on the clock. These nest. */
  <T> T attend(boolean silent, Supplier<T> work) {
    Monitor outer = listener;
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
      listener = outer;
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
  void edit(Runnable change) {
    Moment moment = new Moment(group, 2 * Math.max(1, steps()));
    edits.tailMap(moment, false).clear();
    edits.computeIfAbsent(moment, _ -> new ArrayList<>()).add(change);
    change.run();
    if (effects.forgetFuture(group)) {
      unheardFrom = Moment.START;
    }
  }

  void applyEdits() {
    if (!edits.isEmpty()) {
      edits.getOrDefault(now().settled(), List.of()).forEach(Runnable::run);
    }
  }

  @Nullable Moment nextEdit() {
    return edits.isEmpty() ? null : edits.higherKey(now().settled());
  }

  boolean hasEditsInGroup() {
    Moment first = edits.isEmpty() ? null : edits.higherKey(Moment.startOf(group));
    return first != null && first.group() == group;
  }

  /** Whether the next group is better off in the interpreter, whatever is looked for. */
  boolean prefersInterpreter() {
    return launch.prefersInterpreter(0);
  }

  void watch(List<Allocation> allocations) {
    if (!allocations.equals(watched)) {
      watched = allocations;
      launch.memory().watch(allocations);
      dropCompiled();
    }
  }

  /** The probes of the compiled code that ran last, which count the same hits as any others. */
  Probes warmProbes(Probes otherwise) {
    return compiled == null ? otherwise : compiled.probes;
  }

  /** Compiled code with these probes' hooks, unless the kernel is too large for that. */
  @Nullable GroupRunner compiled(Probes probes) {
    if (compiled != null
        && (compiled.probes == probes || compiled.probes.variant().equals(probes.variant()))) {
      compiled = new Compiled(probes, compiled.runner);
    } else {
      dropCompiled();
      CompiledKernel.of(launch, probes.variant())
          .ifPresent(kernel -> compiled = new Compiled(probes, kernel.runner(launch, monitor)));
    }
    return compiled == null ? null : compiled.runner;
  }

  private void dropCompiled() {
    if (compiled != null) {
      compiled.runner.close();
      compiled = null;
    }
  }

  Evaluator evaluator() {
    if (evaluator == null) {
      evaluator = new Evaluator(launch);
    }
    return evaluator;
  }

  void interrupt() {
    interrupted.set(true);
    launch.halt.set(true);
  }

  boolean isInterrupted() {
    return interrupted.get();
  }

  boolean takeInterrupt() {
    launch.halt.set(false);
    return interrupted.getAndSet(false);
  }

  /** Lowers the halt flag, unless an interrupt wants it up. */
  void settleHalt() {
    launch.halt.set(false);
    raiseHaltIfInterrupted();
  }

  /** Any thread may call it, since it cannot take away a halt that a parallel run has raised. */
  void raiseHaltIfInterrupted() {
    if (interrupted.get()) {
      launch.halt.set(true);
    }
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
    dropCompiled();
    interpreted.close();
    history.close();
    launch.close();
  }

  /** Runners keep one monitor for life, while passes come and go. */
  private final class Relay implements Monitor {
    private Monitor target() {
      return Objects.requireNonNull(listener);
    }

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      target().fault(item, kind, fault);
    }

    @Override
    public void print(byte[] text) {
      target().print(text);
    }

    @Override
    public void notice(String message) {
      target().notice(message);
    }

    @Override
    public void halting() {
      target().halting();
    }

    @Override
    public void access(GroupContext item, long address, long size, boolean isWrite) {
      target().access(item, address, size, isWrite);
    }

    @Override
    public void hook(GroupContext item, int id, long bits) {
      target().hook(item, id, bits);
    }

    @Override
    public void hookFailed(GroupContext item, int id, CheckKind kind) {
      target().hookFailed(item, id, kind);
    }
  }
}
