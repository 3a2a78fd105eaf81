package cldb.platform.recording;

import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.memory.ResourceException;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.Origin;
import cldb.platform.log.PendingLaunch;
import cldb.platform.programs.BuiltProgram;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A recorded launch whose turn has come. The recording plays the part of its device. The log shows
 * the side on which it first ran, since the engine's work only stands in for a device's.
 */
public final class ReplayedLaunch implements PendingLaunch {
  private final Replay replay;
  private final Origin origin;
  private final LoggedCommand.Launch launch;
  private final RecordedOutcome outcome;
  private final Optional<Kernel> kernel;
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  private boolean isExact = true;

  ReplayedLaunch(
      Replay replay, Origin origin, LoggedCommand.Launch launch, RecordedOutcome outcome) {
    this.replay = replay;
    this.origin = origin;
    this.outcome = outcome;
    this.kernel = EngineFit.kernelOf(launch);
    this.launch = kernel.isPresent() ? launch : DeviceOnly.of(launch);
  }

  /** Whether the recording holds its outputs, so that it need not run. */
  public boolean hasOutputs() {
    return outcome.changes().isPresent();
  }

  /** Whether the recording goes on to its end. */
  public boolean hasEnd() {
    return !outcome.equals(RecordedOutcome.NONE);
  }

  /** Once it has run: false if its memory is known not to hold what it did in the recorded run. */
  public boolean isExact() {
    return isExact;
  }

  /** Once it has run: a digest of the outputs that it had in the recorded run. */
  public long digest() {
    return outcome.digest().orElseGet(() -> CommandOutputs.of(launch).digest());
  }

  @Override
  public long number() {
    return launch.number();
  }

  @Override
  public long nth() {
    return launch.nth();
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public String kernelName() {
    return launch.kernelName();
  }

  @Override
  public BuiltProgram program() {
    return launch.program();
  }

  @Override
  public Optional<Kernel> kernel() {
    return kernel;
  }

  @Override
  public Launch inspect() {
    return launch.over(kernel.orElseThrow(), LoggedMemory::onEngine);
  }

  @Override
  public void runOnEngine(Consumer<Launch> runner) {
    if (launch.side() == LoggedCommand.Side.DEVICE) {
      replay.notes.engineStandsIn(launch);
    }
    if (outcome.failed()) {
      replay.notes.unfinished(launch);
    }
    replay.log.run(origin, launch, () -> repeat(runner));
  }

  private void repeat(Consumer<Launch> runner) {
    try (CommandOutputs outputs = CommandOutputs.of(launch)) {
      if (hasOutputs()) {
        outputs.remember();
      }
      try {
        runner.accept(inspect());
      } catch (ResourceException e) {
        if (!outcome.failed()) {
          throw e;
        }
      }
      if (cancelled.isDone()) {
        return;
      }
      boolean agrees = agrees(outputs);
      if (hasOutputs()) {
        outputs.restore();
        takeRecorded(outputs);
        if (!agrees && isExact && !outcome.failed()) {
          replay.notes.corrected(launch);
        }
      } else if (!agrees) {
        isExact = false;
        replay.notes.parted(launch);
      }
    }
  }

  /** Gives it the outputs that were recorded. */
  @Override
  public void runOnDevice() {
    if (!hasOutputs() && hasEnd()) {
      throw new RecordingException(
          "launch %d of the recording %s cannot be repeated: kernel '%s' does not compile, or takes other arguments\n%s"
              .formatted(
                  number(), replay.recording.folder(), kernelName(), program().compilation().log())
              .strip());
    }
    if (kernel.isEmpty()) {
      replay.notes.notRun(launch);
    }
    if (hasOutputs()) {
      replay.log.run(origin, launch, () -> takeRecorded(CommandOutputs.of(launch)));
    }
  }

  private void takeRecorded(CommandOutputs outputs) {
    replay.apply(outputs, outcome.changes().orElseThrow());
    isExact = agrees(outputs);
    if (!isExact) {
      replay.notes.parted(launch);
    }
  }

  private boolean agrees(CommandOutputs outputs) {
    return outcome.digest().map(digest -> digest == outputs.digest()).orElse(true);
  }

  @Override
  public void print(byte[] text) {
    replay.listener.print(text);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // nobody is left to hear of a failure
  public void onCancel(Runnable cancel) {
    cancelled.thenRun(cancel);
  }

  /** Ends the replay too, whose memory is then half written. */
  @Override
  public void cancel() {
    replay.stop();
    cancelled.complete(true);
  }
}
