package cldb.engine.replay;

import cldb.engine.Settings;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.run.Cores;
import cldb.engine.run.ParallelRun;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One run forward. For each group it chooses the fastest way that cannot miss what is looked for:
 * all cores, compiled code in order, or the interpreter. When compiled code finds that something
 * happens in a group, the pass goes back to that group's start and interprets it.
 */
final class Pass {
  /** A pause in a long group lands this far into it at most: in its loop, rather than its start. */
  private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A paused parallel run starts again in order, and has this long to get back where it was. */
  private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

  /** Interpreting this many steps with no event is worth a new start of the group, compiled. */
  private static final long QUIET_STEPS = 2_000_000;

  /** A stop that is near is reached in order, with no checkpoint and no other thread. */
  private static final long IN_ORDER_FIRST_NANOS = 1_000_000;

  private final Player player;
  private final Search search;
  private final Probes probes;

  /** Those that compiled code has; the hooks that the search lacks are passed over. */
  private final Probes swept;

  private final Watches watches;
  private final boolean offers;
  private final Stepper stepper;

  /** Compiled code has found something in this group. */
  private long eventfulGroup = -1;

  private boolean triedParallel;
  private long inOrderUntil;
  private long reluctance;
  private final long started = System.nanoTime();

  /** An interrupt takes effect at this time, by the clock of System.nanoTime. */
  private long pauseTime = System.nanoTime();

  /**
   * A pass that {@code offers} nothing only moves, and cannot be interrupted.
   *
   * @param offersFirst whether the events of the present moment are offered too
   */
  Pass(Player player, Search search, Probes probes, boolean offers, boolean offersFirst) {
    this.player = player;
    this.search = search;
    this.probes = probes;
    // On the way to a known place, code that is warm beats code that has no needless hooks.
    boolean hasGoal = search.limit != null || probes.hasOwners();
    this.swept = hasGoal && !probes.areCompiledIn() ? player.warmProbes(probes) : probes;
    this.offers = offers;
    this.watches = new Watches(player.launch, search.watchpoints);
    this.stepper = new Stepper(player, search, probes, watches, offers, offersFirst);
  }

  Outcome run() {
    if (offers) {
      player.watch(watches.allocations());
    }
    while (!player.isFinished() && !isAtLimit()) {
      Outcome outcome = player.entered ? interpret() : startGroup();
      if (outcome != null) {
        return outcome;
      }
    }
    Moment limit = search.limit;
    if (limit != null && limit.settled().equals(player.now().settled())) {
      player.showsLastStep = limit.showsLastStep();
    }
    return new Outcome.Exhausted();
  }

  private boolean isAtLimit() {
    return search.limit != null && !player.now().isBefore(search.limit);
  }

  private boolean isInterrupted() {
    return offers && player.isInterrupted();
  }

  private boolean isPausing() {
    return isInterrupted() && System.nanoTime() - pauseTime >= 0;
  }

  private @Nullable Outcome interpret() {
    Outcome outcome = stepper.advance(isPausing());
    if (outcome == null && player.entered && isWorthStartingAgain()) {
      startAgainCompiled();
    }
    return outcome;
  }

  private @Nullable Outcome startGroup() {
    player.checkpointIfDue();
    // After a group with events the next is likely to have some, and going back for it would cost.
    boolean likelyEventful = stepper.lastEventGroup() == player.group - 1 && player.group > 0;
    if (mustInterpret() || likelyEventful || isPausing()) {
      stepper.enterGroup();
    } else if (mayRunInParallel()) {
      runInParallel();
    } else if (!compiles()) {
      stepper.enterGroup();
    } else if (mayRunAhead()) {
      runAhead();
    } else {
      runCompiled(0);
    }
    return null;
  }

  private boolean mustInterpret() {
    return player.hasEditsInGroup() || isLookedAt(player.group);
  }

  private boolean isLookedAt(long group) {
    return group == eventfulGroup
        || (search.limit != null && search.limit.group() == group)
        || probes.countingNeedsInterpreter(group)
        || (offers
            && ((search.traced != null && search.traced.test(group))
                || probes.hasOwnerIn(group)
                || watches.hasOwnerIn(group)));
  }

  /** Runs groups until one needs the interpreter. The first may pass some known events. */
  private void runCompiled(long knownEvents) {
    Sweep sweep = new Sweep(player, search, swept, watches, offers, this::isPausing, knownEvents);
    boolean clean =
        sweep.run(() -> !isAtLimit() && !mustInterpret() && !isPausing() && !mayRunAhead());
    if (!clean) {
      eventfulGroup = player.group;
      long spent = sweep.nanosInLastGroup();
      player.returnTo(Moment.startOf(eventfulGroup));
      player.checkpoint();
      pauseTime = System.nanoTime() + Math.min(spent, SETTLE_NANOS);
    }
  }

  private boolean isWorthStartingAgain() {
    long quiet = player.steps() - stepper.quietSince();
    boolean untouched = stepper.quietSince() == 0;
    return quiet > (untouched ? InterpretedGroup.SLICE : QUIET_STEPS + stepper.quietSince())
        && (untouched || watches.isEmpty())
        && !mustInterpret()
        && !player.isInterrupted()
        && compiles();
  }

  private boolean compiles() {
    return !player.prefersInterpreter() && player.compiled(swept) != null;
  }

  /** Compiled code can only begin a group, so it runs through the events that lie behind us. */
  private void startAgainCompiled() {
    Moment here = player.now();
    Moment start = Moment.startOf(here.group());
    long known = 0;
    if (offers && stepper.quietSince() > 0) {
      player.returnTo(start);
      known = countEventsUntil(new Moment(here.group(), 2 * stepper.quietSince() + 2));
    }
    player.returnTo(start);
    if (known == 0 && mayRunInParallel()) {
      runInParallel();
    } else {
      runCompiled(known);
    }
    if (player.group == here.group()) {
      eventfulGroup = here.group();
      player.returnTo(here);
    }
  }

  private long countEventsUntil(Moment end) {
    long[] count = {0};
    Search counting =
        new Search(
                _ -> {
                  count[0]++;
                  return false;
                })
            .probes(search.probes)
            .faults(search.faults)
            .until(end);
    Stepper counter = new Stepper(player, counting, probes, watches, true, true);
    counter.enterGroup();
    while (player.entered && player.now().isBefore(end)) {
      counter.advance(false);
    }
    return count[0];
  }

  private boolean mayRunInParallel() {
    long groupsLeft = player.launch.range().groupCount() - player.group;
    return offers
        && !triedParallel
        && groupsLeft > 1
        && probes.isEmpty()
        && watches.isEmpty()
        && search.traced == null
        && search.limit == null
        && !search.silent
        && !player.launch.needsOrder()
        && player.launch.tier() != Settings.Tier.INTERPRETER
        && !player.launch.prefersInterpreter(groupsLeft)
        && player.nextEdit() == null
        && player.effects.areNewFrom(player.group);
  }

  private void runInParallel() {
    triedParallel = true;
    player.checkpoint();
    ParallelRun run = new ParallelRun(player.launch, player.effects.output(), search.faults);
    Variant journaled = probes.variant();
    player.settleHalt();
    player.parallel = run;
    boolean finished = run.run(player.group, CompiledKernel.of(player.launch, journaled));
    player.parallel = null;
    player.effects.after(run, finished);
    if (finished) {
      player.group = player.launch.range().groupCount();
      return;
    }
    player.restore(player.now());
    player.settleHalt();
    catchUpBeforePausing();
  }

  private boolean mayRunAhead() {
    return Cores.COUNT > 1
        && player.group >= inOrderUntil
        && !player.groupsCollide
        && probes.counted == 0
        && watches.isEmpty()
        && !player.launch.needsOrder()
        && !isInterrupted()
        && player.nextEdit() == null
        && System.nanoTime() - started > IN_ORDER_FIRST_NANOS;
  }

  private void runAhead() {
    CompiledKernel kernel = CompiledKernel.of(player.launch, swept.variant()).orElseThrow();
    try (RunAhead waves = new RunAhead(player, kernel, swept.offeredBy(search), offers)) {
      while (!player.isFinished() && !isInterrupted()) {
        long first = player.group;
        long end =
            LongStream.range(first, waves.waveEnd())
                .filter(this::isLookedAt)
                .findFirst()
                .orElse(waves.waveEnd());
        if (end == first) {
          return;
        }
        RunAhead.Result result = waves.runWave(end);
        if (result != RunAhead.Result.CLEAN) {
          player.groupsCollide |= result == RunAhead.Result.COLLIDED;
          // A kernel that keeps printing or logging should try less and less often.
          inOrderUntil = end + reluctance;
          reluctance += reluctance + end - first;
          catchUpBeforePausing();
          return;
        }
      }
    }
  }

  private void catchUpBeforePausing() {
    if (isInterrupted()) {
      player.launch.halt.set(false);
      pauseTime = System.nanoTime() + CATCH_UP_NANOS;
      CompletableFuture.delayedExecutor(CATCH_UP_NANOS, TimeUnit.NANOSECONDS)
          .execute(player::raiseHaltIfInterrupted);
    }
  }
}
