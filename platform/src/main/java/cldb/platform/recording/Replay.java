package cldb.platform.recording;

import cldb.engine.Program;
import cldb.engine.memory.AllocationIds;
import cldb.platform.executor.Region;
import cldb.platform.hazards.Clock;
import cldb.platform.hazards.CommandChecks;
import cldb.platform.log.Area;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.Origin;
import cldb.platform.log.PendingLaunch;
import cldb.platform.log.RunLog;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a recording's host: it carries out the commands through a log, and hands out
 * the launches. One thread drives it. What is wrong with the recording is thrown as a {@link
 * RecordingException}.
 */
public final class Replay implements AutoCloseable {
  final Recording recording;
  final RunLog log;
  final ReplayListener listener;
  final ReplayNotes notes;

  private final FrameReader frames;
  private final AllocationIds ids = new AllocationIds();
  private final ReplayMemories memories = new ReplayMemories(ids);
  private final OriginJson origins = new OriginJson();
  private final HostProblems problems = new HostProblems();
  private final LaunchJson launches = new LaunchJson();
  private final Map<Long, RecordedProgram> programs = new HashMap<>();

  /** A line that was looked at, and left. */
  private @Nullable Fields ahead;

  private boolean hasEnded;

  private volatile boolean isStopped;

  /** Stands before the first command. */
  public Replay(Recording recording, RunLog log, ReplayListener listener) {
    this.recording = recording;
    this.log = log;
    this.listener = listener;
    this.notes = new ReplayNotes(recording, listener);
    this.frames = recording.read();
    // They are told no order, so they look for no races: those are among the recorded problems.
    log.listen(
        new CommandChecks(
            listener::depthOf, listener::hasReplaced, listener::problem, () -> Clock.START));
  }

  /** Carries out the commands before the next launch, which the caller must run. */
  public Optional<ReplayedLaunch> next() {
    return reading(
        () -> {
          while (!hasEnded && !isStopped) {
            Optional<Fields> line = take();
            if (line.isEmpty()) {
              hasEnded = true;

              notes.endsEarly(launches.latest());
            } else if (line.get().text("is").equals("launch")) {
              return Optional.of(launch(line.get()));
            } else {
              carryOut(line.get());
            }
          }
          return Optional.empty();
        });
  }

  /** Plays the rest. The runner gets each launch that the engine can run. */
  public void play(Consumer<PendingLaunch> runner) {
    for (Optional<ReplayedLaunch> next; (next = next()).isPresent(); ) {
      if (next.get().kernel().isPresent()) {
        runner.accept(next.get());
      } else {
        next.get().runOnDevice();
      }
    }
  }

  /** The number of the latest launch, or 0. */
  public long latestLaunch() {
    return launches.latest();
  }

  /** Lets no further command run. Any thread may call it. */
  public void stop() {
    isStopped = true;
  }

  private Optional<Fields> take() {
    Optional<Fields> line = Optional.ofNullable(ahead).or(() -> frames.line().map(Fields::parse));
    ahead = null;
    return line;
  }

  private ReplayedLaunch launch(Fields json) {
    RecordedProgram program = program(json);
    LoggedCommand.Launch launch = launches.read(json, program, memories);
    Origin origin = origins.read(json.object("by"));
    Optional<Fields> next = take();
    Optional<Fields> outcome = next.filter(line -> line.text("is").equals("outcome"));
    ahead = outcome.isPresent() ? null : next.orElse(null);
    return new ReplayedLaunch(
        this, origin, launch, outcome.map(RecordedOutcome::of).orElse(RecordedOutcome.NONE));
  }

  private RecordedProgram program(Fields json) {
    return Optional.ofNullable(programs.get(json.number("program")))
        .orElseThrow(() -> Fields.wrong("program"));
  }

  private void carryOut(Fields json) {
    switch (json.text("is")) {
      case "program" -> {
        RecordedProgram program = RecordedProgram.read(json, frames, ids);
        programs.put(json.number("program"), program);
        listener.programBuilt(program);
      }
      case "forget" -> {
        RecordedProgram program = program(json);
        programs.remove(json.number("program"));
        listener.programReleased(program);
        program.onEngine().ifPresent(Program::releaseIds);
      }
      case "problem" -> listener.problem(problems.read(json));
      case "end" -> {
        hasEnded = true;
        json.optionalText("crash").ifPresent(notes::hostCrashed);
      }
      default -> carryOut(MemoryCommands.read(json, memories), json);
    }
  }

  private void carryOut(LoggedCommand command, Fields json) {
    Origin origin = origins.read(json.object("by"));
    switch (command) {
      case LoggedCommand.Write write -> log.run(origin, command, () -> write(write.to(), json));
      case LoggedCommand.Copy(Area from, Area to) -> log.run(origin, command, () -> copy(from, to));
      case LoggedCommand.Fill(Area to, byte[] pattern) ->
          log.run(
              origin, command, () -> LoggedCommand.Fill.repeat(pattern, to.region(), bytes(to)));
      case LoggedCommand.Read _ -> log.run(origin, command, () -> {});
      case LoggedCommand.Release release -> {
        log.note(origin, command);
        memories.release(release.memory());
      }
      default -> log.note(origin, command);
    }
  }

  private void write(Area to, Fields json) {
    if (json.has("changes")) {
      CommandOutputs.of(to).forEach(json.numbers("changes"), frames::bytes);
    } else {
      Region region = to.region();
      region.forEachRun(region, (at, _, size) -> frames.bytes(bytes(to).asSlice(at, size)));
    }
  }

  private static void copy(Area from, Area to) {
    from.region()
        .forEachRun(
            to.region(),
            (at, there, size) -> MemorySegment.copy(bytes(from), at, bytes(to), there, size));
  }

  private static MemorySegment bytes(Area area) {
    return area.memory().onEngine().segment();
  }

  /** Gives a launch's outputs the bytes that follow its outcome. */
  void apply(CommandOutputs outputs, long[] changes) {
    reading(
        () -> {
          outputs.forEach(changes, frames::bytes);
          return outputs;
        });
  }

  private <T> T reading(Supplier<T> work) {
    try {
      return work.get();
    } catch (Damage e) {
      long launch = launches.latest();
      throw recording.damaged(
          launch == 0 ? "before the first launch" : "at or after launch " + launch, e);
    } catch (UncheckedIOException e) {
      throw recording.unreadable(Objects.requireNonNull(e.getCause()));
    }
  }

  @Override
  public void close() {
    frames.close();
    memories.close();
  }
}
