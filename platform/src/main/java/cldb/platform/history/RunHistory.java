package cldb.platform.history;

import cldb.engine.Program;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.memory.ResourceException;
import cldb.engine.memory.Unwritten;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Recipe;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.log.Area;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedArgument;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import cldb.platform.log.RunListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what it takes to bring back any command of a run. It never fails the run: what it cannot
 * keep shortens how far back it reaches. Safe for any thread.
 */
public final class RunHistory implements RunListener, AutoCloseable {
  /** What repeating the least of commands takes. */
  private static final long NANOS_PER_STEP = 10_000;

  private static final int MOST_LAST_RECIPES = 32;

  private final Archive archive;
  private final HostWrites hostWrites;
  private final Map<Buffer, LoggedMemory> variables = new HashMap<>();
  private final Map<String, Recipe> lastRecipes = new HashMap<>();
  private @Nullable HistoryStep running;
  private long startTime;
  private boolean closed;

  /** A history of a run that has not begun. */
  public RunHistory(Budget budget) {
    archive = new Archive(budget);
    hostWrites = new HostWrites(archive.store);
  }

  @Override
  public boolean needsOneAtATime() {
    return true;
  }

  @Override
  public void starting(Entry entry) {
    keeping(
        () -> {
          switch (entry.command()) {
            case LoggedCommand.Create(LoggedMemory memory) -> {
              archive.tracks.put(memory, new TrackedMemory(memory));
              archive.add(entry);
            }
            case LoggedCommand.Release(LoggedMemory memory) -> {
              archive.end(memory);
              archive.add(entry);
            }
            case LoggedCommand.Read read when read.cause() == LoggedCommand.Cause.HOST_POINTER -> {}
            case LoggedCommand.Map _, LoggedCommand.Unmap _, LoggedCommand.Marker _ -> {}
            default -> begin(entry);
          }
        });
  }

  private void begin(Entry entry) {
    running = null;
    archive.tidy();
    HistoryStep step = archive.add(entry).orElse(null);
    running = step;
    if (step != null && entry.command() instanceof LoggedCommand.Write write) {
      archive.requireRoom(write.to().region().span());
      hostWrites.starting(write, track(write.to().memory()));
    } else if (step != null
        && entry.command() instanceof LoggedCommand.Launch launch
        && launch.side() == LoggedCommand.Side.ENGINE) {
      keepFromDevice(step, launch);
    }
    startTime = System.nanoTime();
  }

  /** These bytes come to the engine anyway, and its launch can be repeated only from them. */
  private void keepFromDevice(HistoryStep step, LoggedCommand.Launch launch) {
    for (LoggedArgument.Memory given : launch.memories()) {
      if (track(given.memory()).isFromDevice) {
        archive.requireRoom(given.memory().size());
        step.inputs = new ArrayList<>(step.inputs);
        step.inputs.add(
            hostWrites.keep(track(given.memory()), new Stretch(0, given.memory().size())));
      }
    }
  }

  /** Comes before the running launch does anything on the engine. */
  public void willRun(Program program) {
    keeping(
        () -> {
          for (TrackedMemory track : archive.variables.discover(program, archive.store)) {
            archive.tracks.put(track.memory, track);
            variables.put(track.memory.onEngine(), track.memory);
            variables.values().retainAll(archive.tracks.keySet());
          }
        });
  }

  /**
   * Comes when the running launch has got to its end on the engine.
   *
   * @param nanos how long it ran, without its stops
   */
  public void noteFinished(Execution execution, long nanos) {
    keeping(
        () -> {
          startTime = System.nanoTime() - nanos;
          HistoryStep step = running;
          if (step == null) {
            return;
          }
          step.recipe = shared(execution.recipe());
          List<FaultCount> faults = execution.faults();
          if (!faults.isEmpty()) {
            step.faultKinds =
                Set.copyOf(faults.stream().map(counted -> counted.first().kind()).toList());
          }
          if (step.faultKinds.contains(CheckKind.UNINITIALIZED) || execution.recipe().hasEdits()) {
            step.unwritten = unwrittenIn(step.launch().orElseThrow());
          }
          List<MemoryRange> written = new ArrayList<>();
          for (Journal.Part part : execution.written()) {
            memoryOf(part.root())
                .ifPresent(
                    memory -> written.add(new MemoryRange(memory, part.offset(), part.size())));
          }
          step.written = List.copyOf(written);
        });
  }

  private static Map<LoggedMemory, Unwritten> unwrittenIn(LoggedCommand.Launch launch) {
    Map<LoggedMemory, Unwritten> found = new HashMap<>();
    for (LoggedArgument.Memory given : launch.memories()) {
      found.computeIfAbsent(given.memory(), memory -> memory.onEngine().unwritten());
    }
    return Map.copyOf(found);
  }

  /** Most launches run as their kernel's last did, and there may be very many. */
  private Recipe shared(Recipe recipe) {
    Recipe last = lastRecipes.get(recipe.kernel().name());
    if (last != null && last.isSameAs(recipe)) {
      return last;
    }
    if (lastRecipes.size() == MOST_LAST_RECIPES) {
      lastRecipes.clear();
    }
    lastRecipes.put(recipe.kernel().name(), recipe);
    return recipe;
  }

  /** What a buffer of the running launch, or a program's variable, is in the run. */
  public Optional<LoggedMemory> memoryOf(Buffer buffer) {
    synchronized (archive) {
      LoggedMemory variable = variables.get(buffer.root());
      if (variable != null || running == null) {
        return Optional.ofNullable(variable);
      }
      for (LoggedArgument.Memory given :
          running.launch().map(LoggedCommand.Launch::memories).orElse(List.of())) {
        if (given.memory().onEngine().equals(buffer.root())) {
          return Optional.of(given.memory());
        }
      }
      return Optional.empty();
    }
  }

  @Override
  public void ended(Entry entry, boolean completed) {
    keeping(
        () -> {
          HistoryStep step = running;
          if (step != null && step.entry().index() == entry.index()) {
            running = null;
            archive.worked(NANOS_PER_STEP + end(step, completed));
          } else if (!archive.isKeeping()) {
            archive.worked(NANOS_PER_STEP + System.nanoTime() - startTime);
            startTime = System.nanoTime();
            // Whichever side ran it, what it left is not known to be the engine's work.
            archive.tracks.values().forEach(track -> track.isFromDevice = true);
          }
        });
  }

  /** Returns about how many nanoseconds it takes to repeat. */
  private long end(HistoryStep step, boolean completed) {
    return switch (step.entry().command()) {
      case LoggedCommand.Write write -> endWrite(step, write);
      case LoggedCommand.Copy(Area from, Area to) -> {
        track(to.memory()).isFromDevice |= track(from.memory()).isFromDevice;
        yield changed(step, to, completed);
      }
      case LoggedCommand.Fill fill -> changed(step, fill.to(), completed);
      case LoggedCommand.Launch launch -> {
        long nanos = System.nanoTime() - startTime;
        endLaunch(step, launch);
        yield nanos;
      }
      default -> 0;
    };
  }

  private long endWrite(HistoryStep step, LoggedCommand.Write write) {
    List<Patch> patches = hostWrites.ended(write, track(write.to().memory()));
    step.outputs = patches;
    if (patches.isEmpty() && write.cause() == LoggedCommand.Cause.HOST_POINTER) {
      archive.takeBack(step);
    }
    return patches.stream().mapToLong(patch -> patch.contents().size()).sum();
  }

  private long changed(HistoryStep step, Area area, boolean completed) {
    Stretch stretch = Stretch.of(area.region());
    track(area.memory()).changed(stretch);
    if (!completed) {
      step.outputs = List.of(hostWrites.keep(track(area.memory()), stretch));
    }
    return area.region().size() / 4;
  }

  private void endLaunch(HistoryStep step, LoggedCommand.Launch launch) {
    boolean onDevice = launch.side() == LoggedCommand.Side.DEVICE;
    if (step.recipe == null) {
      List<MemoryRange> written = new ArrayList<>();
      for (LoggedArgument.Memory given : launch.memories()) {
        if (given.mayWrite()) {
          written.add(new MemoryRange(given.memory(), given.offset(), given.size()));
        }
      }
      if (!onDevice) {
        variables
            .values()
            .forEach(memory -> written.add(new MemoryRange(memory, 0, memory.size())));
        written.removeIf(bytes -> !archive.tracks.containsKey(bytes.memory()));
      }
      step.written = List.copyOf(written);
    }
    for (MemoryRange bytes : step.written) {
      track(bytes.memory()).changed(bytes.stretch());
      track(bytes.memory()).isFromDevice |= onDevice;
    }
    if (!onDevice && step.recipe == null) {
      List<Patch> outputs = new ArrayList<>();
      step.outputs = outputs;
      for (MemoryRange bytes : step.written) {
        outputs.add(hostWrites.keep(track(bytes.memory()), bytes.stretch()));
      }
    }
  }

  /** The commands that are kept, oldest first, with the one that is running. */
  public List<HistoryStep> steps() {
    synchronized (archive) {
      return archive.steps();
    }
  }

  /** Those of them that came before the one that is running. */
  public List<HistoryStep> finishedSteps() {
    synchronized (archive) {
      return archive.steps().subList(0, (int) (present() - archive.first()));
    }
  }

  private long present() {
    return running == null ? archive.end() : running.position();
  }

  /** Says how far back the history reaches, if that is not to the start of the run. */
  public Optional<String> limit() {
    synchronized (archive) {
      return archive
          .loss()
          .map(
              reason ->
                  "history reaches back to %s, since %s"
                      .formatted(
                          archive
                              .oldestLaunch()
                              .map(n -> "launch " + n)
                              .orElse("the start of this launch"),
                          reason));
    }
  }

  /**
   * Saves the present, so that the run's memories can show the past. The caller must keep other
   * commands from running until it has closed the result.
   *
   * @throws ResourceException if there is no room, or nothing is kept
   */
  public Past visit() {
    synchronized (archive) {
      if (closed || !archive.isKeeping()) {
        throw new ResourceException(limit().orElse("the run has ended"));
      }
      return new Past(archive, present());
    }
  }

  private TrackedMemory track(LoggedMemory memory) {
    return Objects.requireNonNull(archive.tracks.get(memory));
  }

  private void keeping(Runnable work) {
    synchronized (archive) {
      try {
        if (!closed) {
          work.run();
        }
      } catch (ExplainedFailure e) {
        running = null;
        archive.loseAll(e.explanation());
      }
    }
  }

  /** Frees what is kept, once nobody is in the past. */
  @Override
  public void close() {
    synchronized (archive) {
      closed = true;
      hostWrites.close();
      archive.close();
    }
  }
}
