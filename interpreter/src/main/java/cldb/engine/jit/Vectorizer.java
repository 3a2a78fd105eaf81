package cldb.engine.jit;

import cldb.engine.CompileClock;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Monitor;
import cldb.engine.jit.runtime.CompiledGroup;
import cldb.engine.jit.runtime.KernelCode;
import cldb.engine.jit.runtime.VectorCode;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.Premises;
import cldb.engine.jit.x86.Processor;
import cldb.engine.memory.NdRange;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives a compiled kernel vector code, once it has run for about as long as making that takes. The
 * kernel is translated a second time, and each region that has a vector form becomes a routine.
 */
final class Vectorizer {
  /** Making vector code takes about this long, and that much more for each operation. */
  private static final long COST_NANOS = 10_000_000;

  private static final long COST_NANOS_PER_OPERATION = 20_000;

  /** A kernel that may never be launched again must promise to run this many times longer. */
  private static final int CAUTION = 8;

  private final Shape shape;
  private final KernelCode scalar;

  /**
   * Whether the scalar code takes the same values across barriers as code with all calls inlined.
   */
  private final boolean parksAlike;

  private final long cost;
  private final AtomicLong spent = new AtomicLong();
  private final AtomicLong firstLaunch = new AtomicLong(-1);
  private final AtomicBoolean isBusy = new AtomicBoolean();

  private final Map<VectorShape, VectorKernel> made = new ConcurrentHashMap<>();

  Vectorizer(KernelCode scalar, KernelCompilation compilation) {
    this.scalar = scalar;
    shape = compilation.shape;
    parksAlike = shape.localSize().isEmpty() || !compilation.hasHelpers();
    cost = COST_NANOS + compilation.operations() * COST_NANOS_PER_OPERATION;
  }

  GroupRunner runner(BoundLaunch launch, boolean keepsItemsApart, Monitor monitor) {
    if (!fits(launch)) {
      return new CompiledGroup(scalar, null, launch, monitor);
    }
    firstLaunch.compareAndSet(-1, launch.launch().number());
    VectorShape wanted = new VectorShape(launch, keepsItemsApart);
    VectorKernel ready =
        launch.tier() == Settings.Tier.VECTOR
            ? made.computeIfAbsent(wanted, _ -> make(launch, wanted))
            : made.get(wanted);
    if (ready != null) {
      return new CompiledGroup(ready.scalar, (_, _) -> ready.codeFor(launch), launch, monitor);
    }
    return new CompiledGroup(
        scalar, (nanos, ahead) -> after(nanos, ahead, launch, wanted), launch, monitor);
  }

  boolean isPending(BoundLaunch launch, boolean keepsItemsApart) {
    return fits(launch)
        && !made.containsKey(new VectorShape(launch, keepsItemsApart))
        && Processor.isFit();
  }

  /** The checks on request call out at nearly every step. */
  private static boolean fits(BoundLaunch launch) {
    NdRange range = launch.range();
    boolean fits =
        launch.tier() != Settings.Tier.JVM
            && launch.shadow() == null
            && range.localSize(0) >= VectorFrame.LANES
            && !range.schedule().isShuffled();
    for (int d = 0; d < 3; d++) {
      fits &=
          range.globalOffset(d) >= 0
              && range.globalOffset(d) <= Premises.SMALL_ID - range.globalSize(d);
    }
    return fits;
  }

  private @Nullable VectorCode after(
      long nanos, double nanosAhead, BoundLaunch launch, VectorShape wanted) {
    VectorKernel kernel = made.get(wanted);
    if (kernel == null
        && isDue(spent.addAndGet(nanos), nanosAhead, launch)
        && isBusy.compareAndSet(false, true)) {
      // The other threads go on in scalar code.
      kernel = made.computeIfAbsent(wanted, _ -> make(launch, wanted));
      spent.set(0);
      isBusy.set(false);
    }
    return kernel == null
        ? null
        : kernel.scalar == scalar ? kernel.codeFor(launch) : VectorCode.NONE;
  }

  private boolean isDue(long nanos, double nanosAhead, BoundLaunch launch) {
    return nanos > cost
        && (launch.launch().number() != firstLaunch.get() || nanos + nanosAhead > CAUTION * cost);
  }

  private VectorKernel make(BoundLaunch launch, VectorShape wanted) {
    long start = System.nanoTime();
    try {
      VectorKernel kernel =
          Processor.isFit()
              ? VectorKernel.of(
                  launch,
                  shape,
                  wanted,
                  () -> parksAlike ? scalar : new KernelCompilation(launch, shape, true).compile())
              : null;
      return kernel == null ? VectorKernel.without(scalar) : kernel;
    } catch (KernelCompilation.TooLarge | StackOverflowError | OutOfMemoryError _) {
      return VectorKernel.without(scalar);
    } catch (RuntimeException | LinkageError defect) {
      if (launch.tier().insistsOnCompiling()) {
        throw defect;
      }
      return VectorKernel.without(scalar);
    } finally {
      CompileClock.addSince(start);
    }
  }
}
