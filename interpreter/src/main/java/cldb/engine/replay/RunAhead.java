package cldb.engine.replay;

import cldb.engine.exec.Footprint;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.memory.NdRange;
import cldb.engine.run.Cores;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/**
 * Runs groups on all cores although breakpoints are armed, one wave after another. A wave counts
 * only if nothing at all happened in it, and its stretches' footprints do not collide, which proves
 * that running them in order would have given the same. Otherwise it is undone.
 */
final class RunAhead implements Monitor, AutoCloseable {
  private static final int STRETCHES_PER_THREAD = 4;

  /** A wave is what is lost at a stop, and the distance between checkpoints. */
  private static final long WAVE_NANOS = 8_000_000;

  /** How often a wave that takes long is looked at. */
  private static final long PATIENCE_MILLISECONDS = 200;

  private final Player player;
  private final List<GroupRunner> runners = new ArrayList<>();
  private final boolean[] offered;
  private final boolean interruptible;

  /** The groups in one stretch. It doubles until a wave takes long enough. */
  private long length;

  private volatile boolean failed;

  /** How a wave ended. Unless it was clean, the player stands at its start again. */
  enum Result {
    CLEAN,
    EVENTFUL,
    COLLIDED
  }

  RunAhead(Player player, CompiledKernel kernel, boolean[] offered, boolean interruptible) {
    this.offered = offered;
    this.interruptible = interruptible;
    this.player = player;
    this.length = unit();
    while (runners.size() < Cores.forLaunch(player.launch)) {
      runners.add(kernel.runner(player.launch, this));
    }
  }

  /** Whole rows of groups, since a picture's tiles only lie apart in memory row by row. */
  private long unit() {
    NdRange range = player.launch.range();
    return range.groupCount() > range.groups(0) ? range.groups(0) : 1;
  }

  /** The group after the next wave. */
  long waveEnd() {
    long start = player.group / unit() * unit();
    long end = start + length * runners.size() * STRETCHES_PER_THREAD;
    return Math.min(end, player.launch.range().groupCount());
  }

  /** Runs the groups before {@code end}, which is the wave's or an earlier one. */
  Result runWave(long end) {
    player.checkpoint();
    long started = System.nanoTime();
    failed = false;
    AtomicReferenceArray<List<Footprint.Range>> footprints = runStretches(player.group, end);
    if (failed || collide(finished(footprints))) {
      player.restore(player.now());
      player.interrupt.settleHalt();
      return failed ? Result.EVENTFUL : Result.COLLIDED;
    }
    player.group = end;
    length *= System.nanoTime() - started < WAVE_NANOS ? 2 : 1;
    return Result.CLEAN;
  }

  /** Gives the footprint of each stretch that has run. One more thread watches the others. */
  private AtomicReferenceArray<List<Footprint.Range>> runStretches(long first, long end) {
    long aligned = first / unit() * unit();
    int count = (int) Math.ceilDiv(end - aligned, length);
    AtomicReferenceArray<List<Footprint.Range>> footprints = new AtomicReferenceArray<>(count);
    AtomicInteger unclaimed = new AtomicInteger();
    int workers = Math.min(count, runners.size());
    CountDownLatch working = new CountDownLatch(workers);
    Cores.run(
        workers + 1,
        thread -> {
          if (thread == workers) {
            watch(working, footprints);
            return;
          }
          try {
            GroupRunner runner = runners.get(thread);
            for (int n; !failed && (n = unclaimed.getAndIncrement()) < count; ) {
              long from = aligned + n * length;
              runStretch(runner, Math.max(first, from), Math.min(end, from + length));
              footprints.set(n, runner.takeFootprint());
            }
          } finally {
            working.countDown();
          }
        });
    return footprints;
  }

  private void runStretch(GroupRunner runner, long from, long to) {
    boolean whole = false;
    try {
      runner.run(from, to);
      whole = true;
    } catch (Halt _) {
      // The others are told below.
    } finally {
      if (!whole) {
        fail();
      }
    }
  }

  private void fail() {
    failed = true;
    player.launch.halt.set(true);
  }

  /** A group that has read a value out of order may never end, so the proof cannot wait for it. */
  private void watch(
      CountDownLatch working, AtomicReferenceArray<List<Footprint.Range>> footprints) {
    try {
      while (!working.await(PATIENCE_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        List<List<Footprint.Range>> soFar = finished(footprints);
        runners.forEach(runner -> soFar.add(runner.peekFootprint()));
        if (collide(soFar)) {
          fail();
        }
      }
    } catch (InterruptedException _) {
      fail();
    }
  }

  private static List<List<Footprint.Range>> finished(
      AtomicReferenceArray<List<Footprint.Range>> footprints) {
    List<List<Footprint.Range>> finished = new ArrayList<>();
    for (int n = 0; n < footprints.length(); n++) {
      if (footprints.get(n) != null) {
        finished.add(footprints.get(n));
      }
    }
    return finished;
  }

  private static boolean collide(List<List<Footprint.Range>> footprints) {
    List<Footprint.Range> earlier = new ArrayList<>();
    for (List<Footprint.Range> footprint : footprints) {
      for (Footprint.Range range : footprint) {
        for (Footprint.Range other : earlier) {
          if (range.collidesWith(other)) {
            return true;
          }
        }
      }
      earlier.addAll(footprint);
    }
    return false;
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    throw new Halt();
  }

  @Override
  public void print(byte[] text) {
    throw new Halt();
  }

  @Override
  public void notice(String message) {
    throw new Halt();
  }

  @Override
  public void hook(GroupContext item, int id, long bits) {
    if (offered[id]) {
      throw new Halt();
    }
  }

  @Override
  public void hookFailed(GroupContext item, int id, CheckKind kind) {
    hook(item, id, 0);
  }

  @Override
  public void halting() {
    if (failed || interruptible || player.interrupt.isAbandoned()) {
      throw new Halt();
    }
  }

  @Override
  public void close() {
    runners.forEach(GroupRunner::close);
  }
}
