package cldb.engine.replay;

import cldb.engine.Launch;
import cldb.engine.LaunchOutput;
import cldb.engine.Settings;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Statement;
import cldb.engine.fault.FaultCount;
import cldb.engine.fault.WorkItemId;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Journal;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.ResourceException;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One launch under the debugger. It stands at a {@link Moment}, and every move is the same
 * operation: restore the nearest checkpoint before the goal, and run forward.
 *
 * <p>One thread at a time drives it. A move for which the history has no room throws {@link
 * ResourceException} and stays where it began.
 */
public final class Execution implements AutoCloseable {
  private final Launch launch;
  private final Settings settings;
  private final Player player;

  /** Stands at {@link Moment#START}, before the first statement. */
  public Execution(Launch launch, Settings settings, LaunchOutput output) {
    this(launch, settings, new Edits(), output);
  }

  /** The same for a launch that has run before. Nothing may be set in it. */
  public Execution(Launch launch, Recipe recipe, LaunchOutput output) {
    this(launch, recipe.settings(), recipe.edits, output);
  }

  private Execution(Launch launch, Settings settings, Edits edits, LaunchOutput output) {
    this.launch = launch;
    this.settings = settings;
    this.player = new Player(Lockstep.arrange(launch), settings, edits, output);
  }

  /** How to run it again as it has run, once it has finished. */
  public Recipe recipe() {
    return new Recipe(
        launch.kernel(), settings, player.edits.isEmpty() ? Edits.NONE : player.edits);
  }

  /** It has written to no buffer outside these parts. */
  public List<Journal.Part> written() {
    return player.history.journal.written();
  }

  /**
   * Where a variable in registers has its value from, or else the bytes that the step which is
   * shown has stored. Empty if it was interrupted, and then it stands at some earlier moment.
   */
  public Optional<Provenance> provenanceOf(Watchpoint place) {
    return move(
        () ->
            switch (place) {
              case Watchpoint.OnRegisters variable ->
                  new Tracer(player, peer(variable.owner()).orElseThrow()).of(variable);
              case Watchpoint.OnMemory stored -> new Tracer(player, workItem()).of(stored);
            });
  }

  public Launch launch() {
    return launch;
  }

  /** Whether a work-item may wait for others. If not, each ends before the next begins. */
  public boolean takesTurns() {
    return player.launch.kernel().function().hasBarrier();
  }

  public Moment now() {
    return player.now();
  }

  public boolean isFinished() {
    return player.isFinished();
  }

  /** Finds the first accepted event after this moment. */
  public Outcome forward(Search search) {
    return move(
        () -> {
          player.prepareFor(search);
          return player.play(search, false);
        });
  }

  /** Finds the latest accepted event before this moment. */
  public Outcome backward(Search search) {
    return move(
        () -> {
          player.prepareFor(search);
          return new Rewind(player, search).run();
        });
  }

  /** Cannot be interrupted, so it is for moments that are known to come. */
  public void goTo(Moment moment) {
    move(() -> player.goTo(moment, false));
  }

  /**
   * Like {@link #goTo}, but if the way takes more than a second, an interrupt ends it at some
   * earlier statement. Tells whether it got there.
   */
  public boolean tryGoTo(Moment moment) {
    return move(() -> player.goTo(moment, true));
  }

  private <T> T move(Supplier<T> move) {
    Moment origin = now();
    try {
      return move.get();
    } catch (ResourceException e) {
      player.retreatTo(origin);
      throw e;
    }
  }

  /**
   * Runs the whole launch in silence, reporting every visit to some statements, and comes back.
   *
   * @param value a scalar that was lowered for the last mark's function; when absent, visits have
   *     the bits 0
   * @return false if it was interrupted
   */
  public boolean sample(
      List<Statement> marks, @Nullable CompiledExpression value, SampleSink sampler) {
    Moment origin = now();
    try {
      goTo(Moment.START);
      return new Sampling(player, marks, value, sampler).run();
    } finally {
      goTo(origin);
    }
  }

  /** Ends the search that is running soon, or else the next one. Any thread may call it. */
  public void interrupt() {
    player.interrupt.raise();
  }

  /**
   * Makes the move that is running, and every later one, throw {@link CancellationException}, even
   * one that no interrupt ends. It leaves no moment to look at. Any thread may call it.
   */
  public void abandon() {
    player.interrupt.abandon();
  }

  /** Takes back an interrupt that no search has answered, and tells whether there was one. */
  public boolean clearInterrupt() {
    return player.interrupt.take();
  }

  /** For progress reports. Any thread may ask. */
  public long groupsDone() {
    return player.progress.groupsDone();
  }

  /** The work-item whose turn it is. The launch must not have finished. */
  public WorkItemView workItem() {
    return new WorkItemView(player, player.shownGroup().localLinearId());
  }

  /** A work-item of this group that is running or waits for others. */
  public Optional<WorkItemView> peer(WorkItemId id) {
    NdRange range = launch.range();
    if (isFinished() || !range.contains(id) || range.groupOf(id) != now().group()) {
      return Optional.empty();
    }
    int index = range.localIndexOf(id);
    return player.shownGroup().liveItem(index) == null
        ? Optional.empty()
        : Optional.of(new WorkItemView(player, index));
  }

  /** When the user last set any part of a place, up to this moment. */
  public Optional<Moment> lastEditOf(Watchpoint place) {
    return player.edits.latest(now(), new Watches(player.launch, List.of(place))::overlap);
  }

  /** The places that the user has set, by moment, in order. */
  public SequencedMap<Moment, List<Watchpoint>> edits() {
    return player.edits.places();
  }

  /** The faults that the launch has gone past, each counted once however often it was replayed. */
  public List<FaultCount> faults() {
    return player.effects.faults();
  }

  /** Leaves the buffers as they are at this moment. */
  @Override
  public void close() {
    player.close();
  }
}
