package cldb.debugger.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugSettings;
import cldb.debugger.program.DebugProgram;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.ResourceException;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.tree.TranslationUnit;
import cldb.platform.capture.Captures;
import cldb.platform.device.DeviceRun;
import cldb.platform.executor.DeviceException;
import cldb.platform.executor.RealDevice;
import cldb.platform.host.HostException;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFileException;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.report.InternalErrors;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A lone kernel under the debugger. Its exit codes are those of {@code cldb run}. */
final class KernelTarget implements Debuggee {
  private static final int FAILED = 1;

  private final Run run;
  private final List<CompileRequest> sources;
  private final LoneLaunch lone;
  private final @Nullable RealDevice device;

  /** Null when only the device can compile it. */
  private final @Nullable DebugProgram program;

  private volatile Runnable cancel = () -> {};

  private KernelTarget(
      LaunchConfig config, Run run, @Nullable RealDevice device, Runnable onCompiled) {
    this.run = run;
    this.device = device;
    Compilation compilation = config.compile();
    boolean onEngine = compilation.unit().isPresent();
    sources = onEngine ? compilation.inputs() : config.sources("");

    Optional<TranslationUnit> unit = compilation.unit();
    if (!onEngine && device != null) {
      unit = DeviceRun.signatures(device, sources, config.kernelName(), run.workspace()::note);
      unit.ifPresent(_ -> run.workspace().note(DeviceOpener.onlyOnDevice("this kernel")));
    }
    if (!compilation.diagnostics().isEmpty() && !(run.settings().noDebug() && unit.isPresent())) {
      run.workspace().print(DebugEvent.Channel.STDERR, compilation.log());
    }
    var built = new Program(unit.orElseThrow(() -> firstError(compilation)));

    onCompiled.run();
    program = onEngine ? run.load(built, compilation) : null;
    lone = config.bind(built);
  }

  /** {@code onCompiled} runs before the breakpoints are bound and the buffers are made. */
  static Run start(
      LaunchConfig config, DebugSettings given, Workspace workspace, Runnable onCompiled)
      throws HostException {
    return Run.start(
        workspace,
        withDefaultsOf(config, given),
        (run, device) -> {
          var target = new KernelTarget(config, run, device, onCompiled);
          run.begin(target);
          Thread.ofPlatform().name("cldb-kernel").daemon().start(target::runToEnd);
        });
  }

  @Override
  public boolean kill() {
    cancel.run();
    return true;
  }

  @Override
  public boolean isOwned() {
    return true;
  }

  private void runToEnd() {
    Workspace workspace = run.workspace();
    int exitCode = FAILED;
    try (lone) {
      launch();
      if (run.isAbandoned()) {
        throw new CancellationException();
      }
      lone.finish(this::print);
      exitCode = run.reports().hasFaults() ? FAILED : 0;
    } catch (CancellationException | LaunchFileException | DeviceException | ResourceException e) {
      if (run.isAbandoned()) {
        exitCode = Run.TERMINATED;
      } else {
        workspace.note(String.valueOf(e.getMessage()));
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError | AssertionError e) {
      workspace.note(
          InternalErrors.describe("running kernel '" + lone.launch().kernel().name() + "'", e));
    } finally {
      run.finish(exitCode, true);
    }
  }

  private void launch() {
    Launch launch = lone.launch();
    Captures captures = run.settings().captures();
    if (captures != null) {
      captures.offer(launch, sources);
    }
    if (program != null && (device == null || canStop(program))) {
      run.onEngine(program, launch, text -> print(new String(text, UTF_8)), how -> cancel = how);
    } else {
      run.onDevice(
          () -> DeviceRun.run(Objects.requireNonNull(device), sources, lone.launchForDevice()));
    }
  }

  private boolean canStop(DebugProgram loaded) {
    return !run.settings().noDebug()
        && (run.wantsEveryLaunch()
            || run.workspace().breakpoints().canStopIn(loaded, lone.launch().kernel()));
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
        given.device() != null ? given.device() : config.device().orElse(null),
        given.noDebug(),
        given.tier(),
        null,
        given.captures(),
        given.reporter());
  }
}
