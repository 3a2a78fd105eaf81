package cldb.platform.history;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.memory.Buffer;
import cldb.engine.replay.Recipe;
import cldb.engine.replay.Repeat;
import cldb.platform.history.Snapshots.Snapshot;
import cldb.platform.log.Area;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A visit to the past of a run. It stands just before one step, and the run's buffers are as that
 * step found them. Every move restores a snapshot, if it must, and runs forward. Closing brings the
 * present back. One thread drives it.
 */
public final class Past implements AutoCloseable {
  private static final long NOWHERE = -1;
  private static final int REACH_GROWTH = 8;

  private final Archive archive;
  private final List<HistoryStep> steps;
  private final long first;
  private final PastBuffers stage;
  private final Waypoints waypoints;
  private InexactMemories doubts = new InexactMemories();
  private long position = NOWHERE;
  private volatile boolean interrupted;
  private volatile @Nullable Repeat repeat;

  /** The archive's lock must be held. */
  Past(Archive archive, long end) {
    this.archive = archive;
    this.first = archive.first();
    this.steps = archive.steps().subList(0, (int) (end - first));
    this.stage = new PastBuffers(archive);
    this.waypoints = new Waypoints(stage);
  }

  /**
   * How a launch can be run on the engine. For one that ran on a real device, the engine stands in;
   * it cannot if it has no such kernel, or its program has variables, which the device kept.
   */
  public static Optional<Recipe> recipeOf(HistoryStep step) {
    return step.recipe()
        .or(
            () ->
                step.launch()
                    .filter(launch -> launch.side() == LoggedCommand.Side.DEVICE)
                    .filter(launch -> launch.range().fitsEngine())
                    .flatMap(Past::standIn)
                    .map(kernel -> Recipe.of(kernel, new Settings(Set.of(), Settings.Tier.AUTO))));
  }

  private static Optional<Kernel> standIn(LoggedCommand.Launch launch) {
    return launch
        .program()
        .onEngine()
        .filter(program -> program.globalVariables().isEmpty())
        .flatMap(program -> program.kernel(launch.kernelName()));
  }

  /** Goes to just before a step, or to the present's position. */
  public void goTo(long goal) {
    Snapshot snapshot = snapshotUpTo(goal);
    Optional<Waypoints.Waypoint> near =
        waypoints.upTo(goal).filter(point -> point.snapshot().position() > snapshot.position());
    Snapshot start = near.map(Waypoints.Waypoint::snapshot).orElse(snapshot);
    if (position > goal || position < start.position()) {
      position = NOWHERE;
      stage.show(start);
      doubts = near.map(point -> point.doubts().copy()).orElseGet(InexactMemories::new);
      arriveAt(start.position());
    }
    waypoints.setOut(position, goal);
    while (position < goal) {
      repeat(step(position));
      waypoints.offer(position, doubts);
    }
  }

  /**
   * Finds the latest step before a position that passes both tests.
   *
   * @param test is asked just before the step, and may take it: see {@link #launch}
   */
  public Optional<HistoryStep> findLast(
      long before, Predicate<HistoryStep> candidate, Predicate<HistoryStep> test) {
    long reach = 1;
    for (long end = before; end > first; ) {
      if (!candidate.test(step(end - 1))) {
        end--;
        continue;
      }
      // What is looked for is mostly near, so the stretches start short.
      long start = Math.max(snapshotUpTo(end - 1).position(), end - reach);
      reach = Math.min(REACH_GROWTH * reach, steps.size());
      HistoryStep found = null;
      for (long at = start; at < end; at++) {
        if (candidate.test(step(at))) {
          goTo(at);
          found = test.test(step(at)) ? step(at) : found;
        }
      }
      if (found != null) {
        return Optional.of(found);
      }
      end = start;
    }
    return Optional.empty();
  }

  /**
   * The launch that it stands before. The caller may run it, and must then bring it back to its
   * start, or take it to its end and say that it has {@link #passed}.
   */
  public Launch launch(Kernel kernel) {
    HistoryStep step = step(position);
    LoggedCommand.Launch launch = step.launch().orElseThrow();
    step.written.forEach(bytes -> stage.toWrite(bytes.memory()));
    for (LoggedArgument.Memory given : launch.memories()) {
      stage.toWrite(given.memory());
      stage.pin(given.memory());
      stage.buffer(given.memory()).setUnwritten(step.unwritten.get(given.memory()));
    }
    return launch.over(kernel, stage::buffer);
  }

  /** The step that it stood before has been taken. */
  public void passed() {
    doubts.after(step(position));
    arriveAt(position + 1);
  }

  /** Why the launch that it stands before may not run as it did. */
  public Optional<String> doubt() {
    return doubts.about(step(position));
  }

  /** Whether what that launch found is known well enough to run it. */
  public boolean knowsInputs() {
    return doubts.knowsInputs(step(position));
  }

  /** The buffer that shows a memory. */
  public Buffer buffer(LoggedMemory memory) {
    return stage.buffer(memory);
  }

  /** The memory that a buffer shows, if it shows one. */
  public Optional<LoggedMemory> memoryOf(Buffer buffer) {
    return stage.memoryOf(buffer);
  }

  /**
   * While this is on, moves throw {@link CancellationException}. Any thread may turn it on, and the
   * driving one off.
   */
  public void setInterrupted(boolean on) {
    interrupted = on;
    Repeat running = repeat;
    if (on && running != null) {
      running.cancel();
    }
  }

  /** Takes the launch that it stands before, and tells whether that stores to some bytes. */
  boolean passStoringTo(MemoryRange bytes) {
    Recipe recipe = recipeOf(step(position)).orElseThrow();
    boolean stores =
        run(recipe, again -> again.storesTo(buffer(bytes.memory()), bytes.offset(), bytes.size()));
    passed();
    return stores;
  }

  private void repeat(HistoryStep step) {
    requireGoOn();
    try {
      if (step.outputs != null) {
        step.outputs.forEach(stage::apply);
      } else {
        perform(step);
      }
    } catch (RuntimeException e) {
      position = NOWHERE;
      throw e;
    }
    passed();
  }

  private void perform(HistoryStep step) {
    switch (step.entry().command()) {
      case LoggedCommand.Create(LoggedMemory memory) -> stage.create(memory);
      case LoggedCommand.Release(LoggedMemory memory) -> stage.release(memory);
      case LoggedCommand.Fill(Area to, byte[] pattern) ->
          LoggedCommand.Fill.repeat(pattern, to.region(), stage.toWrite(to.memory()));
      case LoggedCommand.Copy(Area from, Area to) -> {
        MemorySegment source = buffer(from.memory()).segment();
        MemorySegment target = stage.toWrite(to.memory());
        from.region()
            .forEachRun(
                to.region(),
                (at, there, size) -> MemorySegment.copy(source, at, target, there, size));
      }
      case LoggedCommand.Launch _ when knowsInputs() ->
          recipeOf(step).ifPresent(recipe -> run(recipe, Repeat::run));
      default -> {}
    }
  }

  private boolean run(Recipe recipe, Predicate<Repeat> way) {
    var again = new Repeat(launch(recipe.kernel()), recipe);
    long start = position;
    position = NOWHERE;
    repeat = again;
    try {
      requireGoOn();
      boolean answer = way.test(again);
      requireGoOn();
      position = start;
      return answer;
    } finally {
      repeat = null;
    }
  }

  private void arriveAt(long next) {
    position = NOWHERE;
    if (next < first + steps.size()) {
      step(next).inputs.forEach(stage::apply);
      step(next).inputs.forEach(doubts::replaced);
    }
    position = next;
  }

  private void requireGoOn() {
    if (interrupted) {
      throw new CancellationException();
    }
  }

  private HistoryStep step(long at) {
    return steps.get((int) (at - first));
  }

  private Snapshot snapshotUpTo(long at) {
    synchronized (archive) {
      return archive.snapshots.upTo(at);
    }
  }

  @Override
  public void close() {
    waypoints.clear();
    stage.close();
  }
}
