package cldb.engine.replay;

import cldb.engine.fault.CheckKind;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Variant;
import cldb.engine.run.Cores;
import cldb.engine.run.Stops;
import cldb.engine.run.Wave;
import cldb.engine.run.Wave.Result;
import cldb.engine.sharing.Sharing;
import cldb.frontend.source.Span;
import java.util.Optional;

/**
 * Runs groups on all cores although something may happen in them, one wave after another. A wave
 * counts only if nothing at all happened in it and it has the result of the plain order. Otherwise
 * it is undone.
 */
final class RunAhead implements Stops {
  private static final int LEAST_GROUPS_PER_THREAD = 4;

  /** A wave is what is lost at a stop, and the distance between checkpoints. */
  private static final long WAVE_NANOS = 8_000_000;

  private final Player player;
  private final Sharing sharing;
  private final Optional<CompiledKernel> kernel;
  private final boolean[] offered;
  private final boolean interruptible;
  private final int cores;

  /** The groups in one wave. It doubles until a wave takes long enough. */
  private long length;

  RunAhead(Player player, Variant variant, boolean[] offered, boolean interruptible) {
    this.player = player;
    this.sharing = player.compiled.sharing(variant);
    this.kernel = player.compiled.kernel(variant);
    this.offered = offered;
    this.interruptible = interruptible;
    this.cores = Cores.forLaunch(player.launch);
    this.length = (long) cores * LEAST_GROUPS_PER_THREAD;
  }

  /** The group after the next wave. */
  long waveEnd() {
    return Math.min(player.position.group() + length, player.launch.range().groupCount());
  }

  /**
   * Runs the groups before {@code end}, which is the wave's or an earlier one. Unless they finish,
   * the player stands at their start again.
   */
  Result runWave(long end) {
    player.checkpoint();
    long started = System.nanoTime();
    Result result =
        new Wave(
                player.launch, player.position.group(), end, sharing, player.effects.output(), this)
            .run(kernel, cores);
    if (result == Result.FINISHED) {
      player.position.standBefore(end);
      length *= System.nanoTime() - started < WAVE_NANOS ? 2 : 1;
    } else {
      player.restore(player.now());
    }
    return result;
  }

  @Override
  public boolean atFault(CheckKind kind, Span span) {
    return true;
  }

  @Override
  public boolean atHook(int id) {
    return offered[id];
  }

  @Override
  public boolean atOutput() {
    return true;
  }

  @Override
  public boolean atHalt() {
    return interruptible || player.interrupt.isAbandoned();
  }
}
