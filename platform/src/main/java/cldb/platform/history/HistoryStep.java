package cldb.platform.history;

import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Unwritten;
import cldb.engine.replay.Recipe;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command in the history, with what it takes to repeat it. */
public final class HistoryStep {
  /** What a real device had left in the arguments of a launch on the engine. */
  List<Patch> inputs = List.of();

  /** What it left, if no replay can make that. */
  @Nullable List<Patch> outputs;

  /** Of a launch: it has written nothing outside these. */
  List<MemoryRange> written = List.of();

  /** The bytes without values that a launch found, if they have made a difference to it. */
  Map<LoggedMemory, Unwritten> unwritten = Map.of();

  @Nullable Recipe recipe;
  Set<CheckKind> faultKinds = Set.of();

  private final long position;
  private final Entry entry;

  HistoryStep(long position, Entry entry) {
    this.position = position;
    this.entry = entry;
  }

  /** Its place among the steps of the run, from 0. */
  public long position() {
    return position;
  }

  /** The command, and who asked for it. */
  public Entry entry() {
    return entry;
  }

  /** Its command, if that is a launch. */
  public Optional<LoggedCommand.Launch> launch() {
    return entry.command() instanceof LoggedCommand.Launch launch
        ? Optional.of(launch)
        : Optional.empty();
  }

  /** The checks that a launch on the engine has failed. */
  public Set<CheckKind> faultKinds() {
    return faultKinds;
  }

  /** How a launch ran on the engine; empty if it ran on a real device, or did not end. */
  public Optional<Recipe> recipe() {
    return Optional.ofNullable(recipe);
  }

  void release() {
    inputs.forEach(patch -> patch.contents().release());
    inputs = List.of();
    if (outputs != null) {
      outputs.forEach(patch -> patch.contents().release());
      outputs = null;
    }
  }
}
