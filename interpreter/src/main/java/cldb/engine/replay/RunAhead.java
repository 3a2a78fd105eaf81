package cldb.engine.replay;

import cldb.engine.exec.BoundLaunch;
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
  /** A wave is what is lost at a stop, and the distance between checkpoints. */
  private static final long WAVE_NANOS = 12_000_000;

  private final Player player;
  private final Sharing sharing;
  private final Optional<CompiledKernel> kernel;
  private final boolean[] offered;
  private final boolean interruptible;
  private final int cores;

  private long reached;

  /** What a kernel remembers from launch to launch. */
  private static final class LatestWave {
    /** For each work-item; 0 if something happened. */
    volatile double nanos;

    static LatestWave of(BoundLaunch launch) {
      return launch.launch().kernel().derived(LatestWave.class, LatestWave.class, LatestWave::new);
    }
  }

  RunAhead(Player player, Variant variant, boolean[] offered, boolean interruptible) {
    this.player = player;
    this.sharing = player.compiled.sharing(variant);
    this.kernel = player.compiled.kernel(variant);
    this.offered = offered;
    this.interruptible = interruptible;
    this.cores = Cores.forLaunch(player.launch);
  }

  /** How long a whole launch takes, if it goes like its kernel's latest wave and that counted. */
  static double expectedQuietNanos(BoundLaunch launch) {
    return LatestWave.of(launch).nanos * launch.range().groupCount() * launch.range().groupSize();
  }

  /** The group after the last that the latest wave took up. */
  long reached() {
    return reached;
  }

  /**
   * Runs as many of the groups before {@code end} as a wave has time for. Unless they finish, the
   * player stands at their start again.
   */
  Result runWave(long end) {
    player.checkpoint();
    Wave wave =
        new Wave(
            player.launch, player.position.group(), end, sharing, player.effects.output(), this);
    wave.limitTo(WAVE_NANOS);
    long started = System.nanoTime();
    Result result = wave.run(kernel, cores);
    reached = wave.end();
    double workItems =
        (double) (reached - player.position.group()) * player.launch.range().groupSize();
    LatestWave.of(player.launch).nanos =
        result == Result.FINISHED ? (System.nanoTime() - started) / workItems : 0;
    if (result == Result.FINISHED) {
      player.position.standBefore(reached);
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
