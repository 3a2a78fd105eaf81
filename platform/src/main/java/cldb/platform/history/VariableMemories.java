package cldb.platform.history;

import cldb.engine.Program;
import cldb.platform.log.EngineMemory;
import cldb.platform.log.LoggedMemory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The program-scope variables that launches can change: memories that no command creates. */
final class VariableMemories {
  private record Known(WeakReference<Program> program, SavedBytes initial) {}

  private final Set<Program> seen = Collections.newSetFromMap(new WeakHashMap<>());
  private final Map<LoggedMemory, Known> known = new HashMap<>();

  /** The variables of a program, the first time that one of its kernels runs. */
  List<TrackedMemory> discover(Program program, BlockStore store) {
    if (!seen.add(program)) {
      return List.of();
    }
    List<TrackedMemory> tracks = new ArrayList<>();
    program
        .globalVariables()
        .forEach(
            (variable, bytes) -> {
              var track =
                  new TrackedMemory(new EngineMemory("variable '" + variable.name() + "'", bytes));
              track.changedAll();
              known.put(track.memory, new Known(new WeakReference<>(program), track.keep(store)));
              tracks.add(track);
            });
    return tracks;
  }

  /** What a memory held before any launch, if it is a variable. */
  @Nullable SavedBytes initial(LoggedMemory memory) {
    Known variable = known.get(memory);
    return variable == null ? null : variable.initial();
  }

  /** Forgets the variables of programs that neither the host nor the history can run again. */
  void prune(Consumer<LoggedMemory> gone) {
    known
        .entrySet()
        .removeIf(
            variable -> {
              if (!variable.getValue().program().refersTo(null)) {
                return false;
              }
              variable.getValue().initial().release();
              gone.accept(variable.getKey());
              return true;
            });
  }

  void clear() {
    known.values().forEach(variable -> variable.initial().release());
    known.clear();
  }
}
