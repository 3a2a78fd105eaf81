package cldb.platform.hazards;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.NdRange;
import cldb.engine.touch.Touches;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what launches touch. By default each kernel has a budget for that: it starts with some
 * steps, and earns a small share of what its launches do. No clock takes part.
 */
final class Trials {
  private static final long SPOT_STEPS = 100_000;
  private static final long FULL_STEPS = 2_000_000;
  private static final long FIRST_CREDIT = 1_500_000;

  /** Binding a launch, and following its code for bounds, cost about this many steps. */
  private static final long SET_UP_STEPS = 10_000;

  private static final long BOUNDS_STEPS = 50_000;
  private static final long STEPS_FOR_A_LAUNCH = 100;
  private static final long WORK_ITEMS_FOR_A_STEP = 1000;

  /** Even the smallest kernel takes this many for each work-item. */
  private static final long LEAST_STEPS = 8;

  private static final class Credit {
    long steps = FIRST_CREDIT;
  }

  private final LoggedCommand.Launch logged;
  private final @Nullable Kernel kernel;
  private final Credit credit;
  private @Nullable Touches touches;

  /** For one launch that is about to run. One on a real device is never tried. */
  Trials(LoggedCommand.Launch logged, boolean isReplaced) {
    this.logged = logged;
    kernel =
        logged.reachesEngine() && !isReplaced && fitsEngine(logged.range().local())
            ? logged
                .program()
                .onEngine()
                .flatMap(code -> code.kernel(logged.kernelName()))
                .orElse(null)
            : null;
    credit =
        kernel == null ? new Credit() : kernel.derived(Credit.class, Credit.class, Credit::new);
    long earned = STEPS_FOR_A_LAUNCH + (long) (logged.range().workItems() / WORK_ITEMS_FOR_A_STEP);
    credit.steps = Math.min(FIRST_CREDIT, credit.steps + earned);
  }

  /** Bytes that the launch is sure to touch. */
  Touches touches(Depth depth) {
    if (touches == null && affords(depth)) {
      touches = Touches.of(launch(), steps(depth));
      charge(touches.steps() + SET_UP_STEPS);
    }
    return touches == null ? Touches.UNKNOWN : touches;
  }

  /** As many of those as {@code spot-check} would find. */
  Touches glance(Depth depth) {
    return depth == Depth.FULL && kernel != null
        ? Touches.of(launch(), SPOT_STEPS)
        : touches(depth);
  }

  /** By root buffer, all that the launch may write; empty if that is not known. */
  Optional<Map<Buffer, ByteRanges>> possibleWrites(Depth depth) {
    if (logged.range().workItems() * LEAST_STEPS < steps(depth) && touches(depth).isComplete()) {
      return Optional.of(touches(depth).writes());
    }
    if (!affords(depth)) {
      return Optional.empty();
    }
    charge(BOUNDS_STEPS);
    return Touches.boundsOfWrites(launch());
  }

  private static boolean fitsEngine(long @Nullable [] local) {
    return local == null
        || Arrays.stream(local).reduce(1, (a, b) -> a * b) <= NdRange.MAX_GROUP_SIZE;
  }

  private static long steps(Depth depth) {
    return depth == Depth.FULL ? FULL_STEPS : SPOT_STEPS;
  }

  private boolean affords(Depth depth) {
    return kernel != null
        && (depth == Depth.FULL || (depth == Depth.SPOTS && credit.steps >= SPOT_STEPS));
  }

  private void charge(long steps) {
    credit.steps = Math.max(0, credit.steps - steps);
  }

  private Launch launch() {
    return logged.over(Objects.requireNonNull(kernel), LoggedMemory::onEngine);
  }
}
