package cldb.debugger.session;

import cldb.debugger.program.DebugProgram;
import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.platform.programs.BuiltProgram;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The programs of a run that the breakpoints know. Safe for any thread. */
final class Programs {
  private final Run run;
  private final Workspace workspace;
  private final Map<BuiltProgram, Optional<DebugProgram>> loaded = new ConcurrentHashMap<>();

  Programs(Run run) {
    this.run = run;
    this.workspace = run.workspace();
  }

  /** Empty if only the device can compile it, which the user is told once. */
  Optional<DebugProgram> load(BuiltProgram built) {
    return loaded.computeIfAbsent(
        built,
        _ -> {
          Optional<DebugProgram> program =
              built.onEngine().map(compiled -> announce(compiled, built.compilation()));
          if (program.isEmpty()) {
            workspace.note(
                "only the device can compile " + built.id() + ", so it runs there and cannot stop");
          }
          return program;
        });
  }

  void unload(BuiltProgram built) {
    Optional.ofNullable(loaded.remove(built))
        .flatMap(program -> program)
        .ifPresent(workspace.breakpoints()::removeProgram);
  }

  private DebugProgram announce(Program compiled, Compilation compilation) {
    var program = new DebugProgram(compiled, compilation, workspace.sources());
    if (!run.settings().noDebug() && !run.isAbandoned()) {
      program.sources().notes().forEach(run.reports()::noteOnce);
      workspace.breakpoints().addProgram(program);
    }
    return program;
  }
}
