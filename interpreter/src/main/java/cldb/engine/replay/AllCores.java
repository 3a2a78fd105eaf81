package cldb.engine.replay;

import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.fault.CheckKind;
import cldb.engine.jit.Variant;
import cldb.engine.run.Cores;
import cldb.engine.run.Stops;
import cldb.engine.run.Wave;
import cldb.engine.run.Wave.Result;
import cldb.engine.sharing.Sharing;
import cldb.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/** The two ways in which a {@link Pass} uses all cores, and when each is open. */
final class AllCores {
  /** A stop that is near is reached in order, with no checkpoint and no other thread. */
  private static final long IN_ORDER_FIRST_NANOS = 1_000_000;

  /** A search is asked about no more groups ahead than a wave could take. */
  private static final long MOST_GROUPS_ASKED = 1 << 15;

  private final Player player;
  private final BoundLaunch launch;
  private final PlayerPosition position;
  private final BoundSearch bound;
  private final int cores;
  private final long started = System.nanoTime();

  /** Whether a launch begins that will be long and uneventful, to judge by its kernel's last. */
  private final boolean promisesLongQuiet;

  private boolean triedTheRest;
  private @Nullable Pacing pacing;

  /** After a wave has been undone, no other is tried before this group. */
  private long inOrderUntil;

  /** How many groups more to run in order after the next wave that is undone. */
  private long reluctance;

  /** The groups from the player's up to this one do not need the interpreter. */
  private long unwatchedUntil;

  AllCores(Player player, BoundSearch bound) {
    this.player = player;
    this.launch = player.launch;
    this.position = player.position;
    this.bound = bound;
    this.cores = Cores.forLaunch(launch);
    this.promisesLongQuiet =
        !position.isInGroup()
            && position.group() == 0
            && RunAhead.expectedQuietNanos(launch) > 2 * IN_ORDER_FIRST_NANOS;
  }

  /** Whether all that is left can be one run, which lets its prints out as it goes. */
  boolean mayRunTheRest() {
    return !triedTheRest
        && bound.stopsOnlyAtFaults()
        && isRestWorthIt()
        && player.isFutureUntouched()
        && player.compiled.sharing(bound.probes().variant()).isHarmless();
  }

  private boolean isRestWorthIt() {
    long left = position.groupsLeft();
    return left > 1
        && launch.maxThreads() > 1
        && launch.tier() != Settings.Tier.INTERPRETER
        && !launch.prefersInterpreter(left);
  }

  /** Tells whether it came to the end. If not, the player stands where it stood. */
  boolean runTheRest() {
    triedTheRest = true;
    player.checkpoint();
    Stops stops =
        new Stops() {
          @Override
          public boolean atFault(CheckKind kind, Span span) {
            return bound.search().faults.test(kind, span);
          }
        };
    long end = launch.range().groupCount();
    player.interrupt.wake();
    Wave run =
        new Wave(launch, position.group(), end, Sharing.NONE, player.effects.output(), stops);
    player.progress.follow(run);
    boolean finished = false;
    try {
      finished =
          run.run(player.compiled.kernel(bound.probes().variant()), cores) == Result.FINISHED;
    } finally {
      player.progress.follow(null);
      player.effects.after(run, finished);
    }
    if (finished) {
      position.standBefore(end);
    } else {
      player.restore(player.now());
    }
    return finished;
  }

  /** The probes are those of the code that runs, which on a move need not be the search's. */
  boolean mayRunAhead(Probes probes) {
    return cores > 1
        && !bound.needsOrder()
        && player.mayGuess()
        && isTimeForAWave()
        && waveLength(probes.variant()) > 0;
  }

  /** Groups that need footprints may be faster in order. */
  private long waveLength(Variant variant) {
    if (!player.compiled.sharing(variant).isHarmless() && pacing == null) {
      pacing = new Pacing(launch);
    }
    return pacing == null
        ? position.groupsLeft()
        : pacing.waveLength(position.group(), () -> player.compiled.awaitsVectors(variant));
  }

  private boolean isTimeForAWave() {
    return position.group() >= inOrderUntil
        && (System.nanoTime() - started > IN_ORDER_FIRST_NANOS || promisesLongQuiet);
  }

  /** Runs waves up to a group that is looked at. False if the last was undone. */
  boolean runAhead(Probes probes, boolean interruptible) {
    Variant variant = probes.variant();
    RunAhead waves = new RunAhead(player, variant, probes.offeredBy(bound.search()), interruptible);
    while (!player.isFinished() && !player.interrupt.isPending()) {
      long first = position.group();
      long end = endOfUnwatched(first + waveLength(variant));
      if (end == first) {
        break;
      }
      if (waves.runWave(end) != Result.FINISHED) {
        // A kernel that keeps printing, logging or colliding should try less and less often.
        inOrderUntil = waves.reached() + reluctance;
        reluctance += reluctance + waves.reached() - first;
        return false;
      }
      if (pacing != null) {
        pacing.waveFinished(waves.reached());
      }
    }
    return true;
  }

  /** The first group from here on that needs the interpreter, or some earlier one. */
  private long endOfUnwatched(long end) {
    if (!bound.mayNeedInterpreter()) {
      return end;
    }
    long last = Math.min(end, position.group() + MOST_GROUPS_ASKED);
    unwatchedUntil = Math.max(unwatchedUntil, position.group());
    while (unwatchedUntil < last && !bound.needsInterpreter(unwatchedUntil)) {
      unwatchedUntil++;
    }
    return Math.min(last, unwatchedUntil);
  }
}
