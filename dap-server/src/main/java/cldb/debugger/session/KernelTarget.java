package cldb.debugger.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.breakpoint.ChosenLaunches;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Program;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.ResourceException;
import cldb.frontend.Compilation;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.ExplainedFailure;
import cldb.platform.executor.RealDevice;
import cldb.platform.host.HostException;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.report.InternalErrors;
import cldb.platform.runner.LoneProgram;
import cldb.platform.runner.LoneRun;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A lone kernel under the debugger. Its exit codes are those of {@code cldb run}. */
final class KernelTarget implements Debuggee {
  private static final int FAILED = 1;

  private final Run run;
  private final LoneLaunch lone;
  private final LoneRun launch;

  private KernelTarget(
      LaunchConfig config, Run run, @Nullable RealDevice device, Runnable makeWay) {
    this.run = run;
    var program =
        new LoneProgram(
            config,
            "",
            run.settings().profile(),
            device,
            !run.settings().noDebug(),
            run.workspace()::note);
    Compilation compilation = program.compilation();
    if (!compilation.diagnostics().isEmpty()
        && !(run.settings().noDebug() && program.signatures().isPresent())) {
      run.workspace().print(DebugEvent.Channel.STDERR, compilation.log());
    }
    Program signatures = program.signatures().orElseThrow(() -> firstError(compilation));
    config.requireSafeSaves(config.inputs(compilation.inputs()));
    lone = bindAndMakeWay(() -> config.bind(signatures, device != null), makeWay);
    Optional<DebugProgram> loaded = run.programs().load(program);
    if (config.stopIfNoBreakpoint() && loaded.filter(code -> !hasBreakpoint(code)).isPresent()) {
      run.stopOnEntry();
    }
    config.madeUpIn(lone.launch().kernel()).ifPresent(this::warnOfMadeUpArguments);
    launch =
        new LoneRun(
            program, lone, device, run.runner().log(), text -> print(new String(text, UTF_8)));
  }

  /** {@code makeWay} ends the run before, once this one is known to be able to start. */
  static Run start(LaunchConfig config, DebugSettings given, Workspace workspace, Runnable makeWay)
      throws HostException {
    return Run.start(
        workspace,
        withDefaultsOf(config, given),
        (run, device) -> {
          var target = new KernelTarget(config, run, device, makeWay);
          run.begin(target);
          Thread.ofPlatform().name("cldb-kernel").daemon().start(target::runToEnd);
        });
  }

  @Override
  public boolean kill() {
    launch.cancel();
    return true;
  }

  @Override
  public boolean isOwned() {
    return true;
  }

  /** The earlier run ends first only if there is no room for the buffers of both. */
  private static LoneLaunch bindAndMakeWay(Supplier<LoneLaunch> bind, Runnable makeWay) {
    LoneLaunch bound;
    try {
      bound = bind.get();
    } catch (LaunchFileException e) {
      if (!(e.getCause() instanceof ResourceException)) {
        throw e;
      }
      makeWay.run();
      return bind.get();
    }
    try {
      makeWay.run();
      return bound;
    } catch (DebugException e) {
      bound.close();
      throw e;
    }
  }

  private boolean hasBreakpoint(DebugProgram program) {
    return run.workspace()
        .breakpoints()
        .canStopIn(program, lone.launch().kernel(), new ChosenLaunches(1, 1));
  }

  private void warnOfMadeUpArguments(Path launchFile) {
    String caveat = "The arguments are made up. Put your own in " + launchFile.getFileName() + ".";
    if (run.settings().noDebug()) {
      run.workspace().print(DebugEvent.Channel.CONSOLE, caveat + "\n");
    } else {
      run.setCaveat(caveat);
    }
  }

  private void runToEnd() {
    Workspace workspace = run.workspace();
    int exitCode = FAILED;
    try (lone) {
      run.runner().run(launch);
      if (run.isAbandoned()) {
        throw new CancellationException();
      }
      lone.finish(this::print, this::tellOfSaved);
      exitCode = run.reports().hasFaults() ? FAILED : 0;
    } catch (CancellationException | ExplainedFailure e) {
      if (run.isAbandoned()) {
        exitCode = Run.TERMINATED;
      } else {
        workspace.note(String.valueOf(e.getMessage()));
      }
    } catch (RuntimeException | Error e) {
      workspace.note(
          InternalErrors.describe("running kernel '" + lone.launch().kernel().name() + "'", e));
    } finally {
      run.finish(exitCode, true);
    }
  }

  private void tellOfSaved(Path file) {
    run.workspace().note("saved " + file);
    run.workspace().events().accept(new DebugEvent.Saved(file));
  }

  private void print(String text) {
    run.workspace().print(DebugEvent.Channel.STDOUT, text);
  }

  private static DebugException firstError(Compilation compilation) {
    return new DebugException(
        compilation.diagnostics().stream()
            .filter(Diagnostic::isError)
            .findFirst()
            .orElseThrow()
            .headline());
  }

  /** What the request leaves open, the launch file decides. */
  private static DebugSettings withDefaultsOf(LaunchConfig config, DebugSettings given) {
    WorkItemId fromFile =
        config
            .workItem()
            .map(id -> Arrays.copyOf(id, 3))
            .map(id -> new WorkItemId(id[0], id[1], id[2]))
            .orElse(null);
    return new DebugSettings(
        given.stopOnEntry() || config.stopOnEntry(),
        given.workItem() != null ? given.workItem() : fromFile,
        given.device() != null || given.profile().isGiven()
            ? given.device()
            : config.device().orElse(null),
        given.noDebug(),
        given.tier(),
        /* traceFile= */ null,
        given.captures(),
        given.reporter(),
        /* record= */ null,
        given.profile());
  }
}
