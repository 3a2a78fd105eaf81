package cldb.debugger.session;

import cldb.debugger.DebugException;
import cldb.debugger.Source;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.reload.Rebuild;
import cldb.engine.Kernel;
import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.platform.history.HistoryStep;
import cldb.platform.profile.MixedBuild;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.programs.Executable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The programs of a run that the breakpoints know. Safe for any thread. */
final class Programs {
  private final Run run;
  private final Workspace workspace;
  private final Map<BuiltProgram, Optional<DebugProgram>> loaded = new ConcurrentHashMap<>();

  /** Those that the breakpoints know only while someone is in the past. */
  private final Map<Program, DebugProgram> recalled = new ConcurrentHashMap<>();

  private final Set<BuiltProgram> reloaded = ConcurrentHashMap.newKeySet();
  private volatile Map<BuiltProgram, Rebuild> rebuilds = Map.of();

  Programs(Run run) {
    this.run = run;
    this.workspace = run.workspace();
  }

  /** Its newest code. Empty if only the device can compile it, which the user is told once. */
  Optional<DebugProgram> load(BuiltProgram built) {
    return loaded.computeIfAbsent(
        built,
        _ -> {
          Optional<DebugProgram> program =
              built.onEngine().map(compiled -> announce(describe(compiled, built.compilation())));
          if (program.isEmpty()) {
            workspace.note(
                "only the device can compile " + built.id() + ", so it runs there and cannot stop");
          } else if (built instanceof Executable) {
            MixedBuild.warning(built.compilation()).ifPresent(workspace::note);
          }
          return program;
        });
  }

  void unload(BuiltProgram built) {
    reloaded.remove(built);
    Optional.ofNullable(loaded.remove(built))
        .flatMap(program -> program)
        .ifPresent(workspace.breakpoints()::removeProgram);
  }

  /** The program of a past launch, which may have been released or reloaded since. */
  DebugProgram recall(HistoryStep step, Kernel kernel) {
    BuiltProgram built = step.launch().orElseThrow().program();
    return loaded
        .getOrDefault(built, Optional.empty())
        .filter(current -> current.program().equals(kernel.program()))
        .orElseGet(
            () ->
                recalled.computeIfAbsent(
                    kernel.program(),
                    old ->
                        announce(
                            kernel.derived(
                                DebugProgram.class,
                                DebugProgram.class,
                                () ->
                                    new DebugProgram(
                                        old, built.compilation(), workspace.sources())))));
  }

  void forgetRecalled() {
    recalled.values().forEach(workspace.breakpoints()::removeProgram);
    recalled.clear();
  }

  /** Whether the engine has newer code for it than a real device. */
  boolean isReloaded(BuiltProgram built) {
    return reloaded.contains(built);
  }

  boolean hasEdit(Path file) {
    return loaded.values().stream()
        .flatMap(Optional::stream)
        .anyMatch(program -> Rebuild.isReachedBy(file, program));
  }

  /** Compiles the edited files, or throws and changes nothing. */
  void prepareReload() {
    Map<BuiltProgram, Rebuild> found = new HashMap<>();
    loaded.forEach(
        (built, program) ->
            program.flatMap(Rebuild::of).ifPresent(rebuild -> found.put(built, rebuild)));
    if (found.isEmpty()) {
      throw new DebugException(
          "no saved edit reaches the code of this run, so nothing is reloaded");
    }
    rebuilds = found;
  }

  /** Puts what {@link #prepareReload} has compiled in place. No launch may be under way. */
  void reload() {
    rebuilds.forEach(
        (built, rebuild) ->
            loaded.computeIfPresent(
                built,
                (_, before) -> {
                  DebugProgram old = before.orElseThrow();
                  rebuild.carryVariables();
                  DebugProgram program = describe(rebuild.program(), rebuild.compilation());
                  old.sources()
                      .heldFiles()
                      .keySet()
                      .forEach(path -> program.sources().offer(new Source.File(path)));
                  workspace.breakpoints().removeProgram(old);
                  reloaded.add(built);
                  return Optional.of(announce(program));
                }));
    rebuilds = Map.of();
    run.reports().findings().forgetPlaces();
  }

  /** Its kernels keep it, for as long as the history keeps one of their launches. */
  private DebugProgram describe(Program compiled, Compilation compilation) {
    var program = new DebugProgram(compiled, compilation, workspace.sources());
    compiled
        .kernels()
        .forEach(kernel -> kernel.derived(DebugProgram.class, DebugProgram.class, () -> program));
    return program;
  }

  private DebugProgram announce(DebugProgram program) {
    if (!run.settings().noDebug() && !run.isAbandoned()) {
      program.sources().notes().forEach(run.reports()::noteOnce);
      workspace.breakpoints().addProgram(program);
    }
    return program;
  }
}
