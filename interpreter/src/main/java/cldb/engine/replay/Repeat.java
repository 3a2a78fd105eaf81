package cldb.engine.replay;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Instruction;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.lockstep.Lockstep;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.run.Cores;
import cldb.engine.run.PlainRun;
import cldb.engine.run.Stops;
import cldb.engine.run.Wave;
import cldb.engine.sharing.Sharing;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs a launch that has run before to its end again, in silence. */
public final class Repeat {
  private static final Journal.Part NOTHING = new Journal.Part(Buffer.collected(1), 0, 0);

  private final Launch launch;
  private final Recipe recipe;
  private volatile boolean cancelled;
  private volatile Runnable cancel = () -> {};

  public Repeat(Launch launch, Recipe recipe) {
    this.launch = launch;
    this.recipe = recipe;
  }

  /** False if it was cancelled. */
  public boolean run() {
    if (recipe.hasEdits()) {
      search(Optional.empty());
    } else if (spot(NOTHING).isEmpty()) {
      var run = new PlainRun(launch, unchecked(), _ -> {});
      cancelBy(run::cancel);
      run.run();
    }
    return !cancelled;
  }

  /** Runs it, and tells whether it stores to any of some bytes, or the user has set one in it. */
  public boolean storesTo(Buffer root, long offset, long size) {
    // An atomic update that changes nothing is no store, which only the interpreter can tell.
    Optional<Boolean> quick =
        recipe.hasEdits() || hasAtomics()
            ? Optional.empty()
            : spot(new Journal.Part(root, offset, size));
    return quick.orElseGet(
        () -> search(Watchpoint.onBuffer(launch, root, offset, size, false, true)));
  }

  /** Makes it return or throw soon, with the buffers half written. Any thread may call it. */
  public void cancel() {
    cancelled = true;
    cancel.run();
  }

  /**
   * Runs the code that the debugger has run, which is warm, and saves no page. Empty, with nothing
   * done, if another way is better.
   */
  private Optional<Boolean> spot(Journal.Part part) {
    long groups = launch.range().groupCount();
    try (var bound = new BoundLaunch(Lockstep.arrange(launch), unchecked());
        var journal = new Journal(part)) {
      if (bound.prefersInterpreter(groups)) {
        return Optional.empty();
      }
      Sharing sharing = Sharing.of(bound, List.of());
      boolean inAnyOrder = sharing.isHarmless();
      if (!inAnyOrder && part.size() == 0) {
        return Optional.empty();
      }
      bound.memory().journalTo(journal);
      cancelBy(bound.halt::raise);
      new Wave(bound, 0, groups, Sharing.NONE, _ -> {}, Stops.AT_HALT)
          .run(
              CompiledKernel.of(bound, new Variant(List.of(), true), _ -> {})
                  .map(sharing::informing),
              inAnyOrder ? Cores.forLaunch(bound) : 1);
      return Optional.of(journal.hasSpotted());
    }
  }

  private boolean hasAtomics() {
    return launch.kernel().function().reachable().stream()
        .flatMap(function -> function.code().stream())
        .anyMatch(Instruction.Atomic.class::isInstance);
  }

  private boolean search(Optional<Watchpoint> watch) {
    try (var execution =
        new Execution(
            launch,
            recipe.hasEdits() ? recipe : Recipe.of(recipe.kernel(), unchecked()),
            _ -> {})) {
      cancelBy(execution::abandon);
      List<Watchpoint> watches = watch.stream().toList();
      boolean stores =
          execution.forward(new Search(_ -> true).watchpoints(watches)) instanceof Outcome.Stopped;
      execution.forward(new Search(_ -> false));
      return stores || watch.flatMap(execution::lastEditOf).isPresent();
    }
  }

  /** No check changes a result. Only the moments of edits depend on them. */
  private Settings unchecked() {
    return new Settings(Set.of(), recipe.settings().tier());
  }

  private void cancelBy(Runnable way) {
    cancel = way;
    if (cancelled) {
      way.run();
    }
  }
}
