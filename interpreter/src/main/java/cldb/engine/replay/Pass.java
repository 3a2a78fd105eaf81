package cldb.engine.replay;

import cldb.engine.exec.InterpretedGroup;
import cldb.engine.memory.ResourceException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One run forward. For each group it chooses the fastest way that cannot miss what is looked for:
 *
 * <ul>
 *   <li>all that is left on {@link AllCores}, when only faults can stop it and groups cannot affect
 *       each other;
 *   <li>{@link RunAhead}, on all cores in waves, when either is not so;
 *   <li>a {@link CompiledScan}, compiled and in order, when groups depend on each other;
 *   <li>the {@link Stepper}, which alone can stop inside a group.
 * </ul>
 *
 * <p>When one of the first three finds that something happens, the pass goes back and takes the
 * next slower way. A long group in which nothing more happens is started again, compiled.
 *
 * <p>An interrupt ends compiled code at once, which loses the work since the last checkpoint. So
 * the pause takes effect a little later, when the slower ways have had time to catch up.
 */
final class Pass {
  /** A pause in a long group lands this far into it at most: in its loop, rather than its start. */
  private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A paused parallel run starts again in order, and has this long to get back where it was. */
  private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(400);

  /** Interpreting this many steps with no event is worth a new start of the group, compiled. */
  private static final long QUIET_STEPS = 2_000_000;

  /** A compiled loop takes about this many steps while the interpreter takes one. */
  private static final long LOOP_STEPS_PER_STEP = 16;

  /** A move to a known moment has this long to get there, before an interrupt can end it. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Player player;
  private final BoundSearch bound;
  private final Search search;

  /** For compiled code, which may have hooks that the search lacks; they are passed over. */
  private final BoundSearch scanned;

  private final boolean interruptible;
  private final AllCores allCores;
  private final Stepper stepper;

  /** Compiled code has found something in this group. */
  private long eventfulGroup = -1;

  /** An interrupt takes effect at this time, by the clock of System.nanoTime. */
  private long pauseTime = System.nanoTime();

  private Pass(Player player, BoundSearch bound, boolean interruptible, boolean offersFirst) {
    this.player = player;
    this.bound = bound;
    this.search = bound.search();
    this.interruptible = interruptible;
    this.allCores = new AllCores(player, bound);
    this.stepper = new Stepper(player, bound, offersFirst);
    // On the way to a known place, code that is warm beats code that has no needless hooks.
    Probes probes = bound.probes();
    boolean hasGoal = search.limit != null || probes.hasOwners();
    this.scanned =
        hasGoal && !probes.areCompiledIn() ? bound.with(player.compiled.warmProbes(probes)) : bound;
  }

  /** The events of the present moment are offered only if {@code offersFirst}. */
  static Pass searching(Player player, Search search, boolean offersFirst) {
    return new Pass(player, BoundSearch.of(search, player), true, offersFirst);
  }

  static Pass moving(Player player, Moment goal, boolean interruptible) {
    Pass pass = new Pass(player, BoundSearch.until(goal, player), interruptible, false);
    pass.postponePause(GRACE_NANOS);
    return pass;
  }

  Outcome run() {
    if (bound.offers()) {
      player.compiled.watch(bound.watches().allocations());
    }
    while (!player.isFinished() && !isAtLimit()) {
      if (player.interrupt.isAbandoned()) {
        throw new CancellationException();
      }
      if (!player.position.isInGroup()) {
        startGroup();
        continue;
      }
      Outcome outcome = interpret();
      if (outcome != null) {
        return outcome;
      }
    }
    Moment limit = search.limit;
    if (limit != null && limit.settled().equals(player.now().settled())) {
      player.position.showLastStep(limit.showsLastStep());
    }
    return new Outcome.Exhausted();
  }

  private boolean isAtLimit() {
    return search.limit != null && !player.now().isBefore(search.limit);
  }

  private boolean isInterrupted() {
    return interruptible && player.interrupt.isPending();
  }

  private boolean isPausing() {
    return player.interrupt.isAbandoned()
        || (isInterrupted() && System.nanoTime() - pauseTime >= 0);
  }

  private void postponePause(long nanos) {
    long now = System.nanoTime();
    pauseTime = now + Math.max(nanos, pauseTime - now);
  }

  private @Nullable Outcome interpret() {
    Outcome outcome = stepper.advance(isPausing());
    if (outcome == null && player.position.isInGroup() && isWorthStartingAgain()) {
      startAgainCompiled();
    }
    return outcome;
  }

  private void startGroup() {
    player.checkpointIfDue();
    // After a group with events the next is likely to have some, and going back for it would cost.
    boolean likelyEventful =
        stepper.lastEventGroup() == player.position.group() - 1 && player.position.group() > 0;
    if (mustInterpret() || likelyEventful || isPausing()) {
      stepper.enterGroup();
    } else if (allCores.mayRunTheRest()) {
      orInterpret(this::runTheRest);
    } else if (!compiles()) {
      stepper.enterGroup();
    } else if (allCores.mayRunAhead(scanned.probes())) {
      orInterpret(this::runAhead);
    } else {
      orInterpret(() -> runCompiled(0));
    }
  }

  /** Runs compiled code. If a defect shows in it, the interpreter takes the group over. */
  private void orInterpret(Runnable compiledRun) {
    try {
      compiledRun.run();
    } catch (ResourceException | CancellationException noDefect) {
      throw noDefect;
    } catch (RuntimeException | LinkageError | StackOverflowError defect) {
      if (player.launch.tier().insistsOnCompiling()) {
        throw defect;
      }
      player.compiled.giveUp(defect);

      player.returnTo(Moment.startOf(player.position.group()));
    }
  }

  private boolean mustInterpret() {
    return player.edits.anyIn(player.position.group()) || isLookedAt(player.position.group());
  }

  private boolean isLookedAt(long group) {
    return group == eventfulGroup || bound.needsInterpreter(group);
  }

  /** Runs groups until one needs the interpreter. The first may pass some known events. */
  private void runCompiled(long knownEvents) {
    CompiledScan scan = new CompiledScan(player, scanned, this::isPausing, knownEvents);
    boolean clean =
        scan.run(
            () ->
                !isAtLimit()
                    && !mustInterpret()
                    && !isPausing()
                    && !allCores.mayRunAhead(scanned.probes()));
    if (!clean) {
      eventfulGroup = player.position.group();
      long spent = scan.nanosInLastGroup();
      player.returnTo(Moment.startOf(eventfulGroup));
      player.checkpoint();
      postponePause(Math.min(spent, SETTLE_NANOS));
    }
  }

  private boolean isWorthStartingAgain() {
    long quiet = player.position.steps() - stepper.quietSince();
    boolean untouched = stepper.quietSince() == 0;
    // A stop in compiled code means running the group twice, and one work-item's loop gains little.
    boolean mayStop = bound.offers() && !(bound.probes().isEmpty() && bound.watches().isEmpty());
    long solo = mayStop ? stepper.soloSteps() : 0;
    boolean mayTurnSolo = mayStop && (solo > 0 || player.interpreted.localLinearId() == 0);
    long patience =
        untouched && !mayTurnSolo
            ? InterpretedGroup.SLICE
            : QUIET_STEPS + stepper.quietSince() + solo / LOOP_STEPS_PER_STEP;
    return quiet - solo > patience
        && (untouched || bound.watches().isEmpty())
        && !mustInterpret()
        && !player.interrupt.isPending()
        && compiles();
  }

  private boolean compiles() {
    return !player.prefersInterpreter() && player.compiled.runner(scanned.probes()) != null;
  }

  /** Compiled code can only begin a group, so it runs through the events that lie behind us. */
  private void startAgainCompiled() {
    Moment here = player.now();
    Moment start = Moment.startOf(here.group());
    long known = bound.offers() && stepper.quietSince() > 0 ? countEventsOfGroup() : 0;
    player.returnTo(start);
    orInterpret(
        known == 0 && allCores.mayRunTheRest() ? this::runTheRest : () -> runCompiled(known));
    if (player.position.group() == here.group()) {
      eventfulGroup = here.group();
      player.returnTo(here);
    }
  }

  private long countEventsOfGroup() {
    Moment end = Moment.afterSteps(player.position.group(), stepper.quietSince() + 1);
    player.returnTo(Moment.startOf(player.position.group()));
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
    Stepper counter = new Stepper(player, BoundSearch.of(counting, player), true);
    counter.enterGroup();
    while (player.position.isInGroup() && player.now().isBefore(end)) {
      counter.advance(false);
    }
    return count[0];
  }

  private void runTheRest() {
    if (!allCores.runTheRest()) {
      catchUpBeforePausing();
    }
  }

  private void runAhead() {
    if (!allCores.runAhead(scanned.probes(), interruptible)) {
      catchUpBeforePausing();
    }
  }

  private void catchUpBeforePausing() {
    if (isInterrupted()) {
      postponePause(CATCH_UP_NANOS);
    }
  }
}
