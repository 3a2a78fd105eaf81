package cldb.cli;

import cldb.platform.capture.Captures;
import cldb.platform.device.Devices;
import cldb.platform.device.DriverOutput;
import cldb.platform.device.OpenDevice;
import cldb.platform.host.AttachedHost;
import cldb.platform.host.HostCommand;
import cldb.platform.host.HostException;
import cldb.platform.host.HostExit;
import cldb.platform.host.HostSession;
import cldb.platform.host.HostSettings;
import cldb.platform.host.RunningHost;
import cldb.platform.report.Reporter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cldb exec}: an unchanged host program, with cldb as its only OpenCL platform. */
@Command(modelTransformer = ExecCommand.HostArguments.class)
@SuppressWarnings("FieldCanBeFinal") // picocli sets the fields
final class ExecCommand implements Callable<Integer> {
  /** What shells return for a command that they cannot start. */
  private static final int CANNOT_START = 127;

  @Option(
      names = "--attach",
      paramLabel = "NAME",
      description = "Send the host's OpenCL calls to the debugger that listens on this name.")
  private @Nullable String attach;

  @Mixin private RunOptions options = new RunOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "HOST",
      description = "After --, the host program and its arguments.")
  private List<String> command = new ArrayList<>();

  @Spec private @Nullable CommandSpec spec;

  private final CompletableFuture<Long> pid = new CompletableFuture<>();

  /** Everything from the host's name on is the host's, with or without a {@code --}. */
  static final class HostArguments implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().stopAtPositional(true);
      return spec;
    }
  }

  ExecCommand() {}

  /** The command with no options. */
  ExecCommand(List<String> command) {
    this.command = command;
  }

  @Override
  public Integer call() throws Exception {
    HostCommand host =
        new HostCommand(
            command, Path.of("").toAbsolutePath(), Map.of(), HostCommand.Streams.INHERITED);
    try {
      if (attach != null) {
        return attach(attach, host);
      }
      Reporter reporter = options.newReporter();
      options.outputs().spare(command);
      return options.reporting(reporter, () -> serve(host, reporter));
    } catch (HostException e) {
      throw new CommandFailure(
          e.isProgramMissing() ? CANNOT_START : ExitCode.USAGE, String.valueOf(e.getMessage()));
    }
  }

  private int attach(String name, HostCommand host) throws HostException, InterruptedException {
    if (spec != null && spec.commandLine().getParseResult().matchedOptionsSet().size() > 1) {
      throw CommandFailure.usage(
          "--attach takes no other option: the debugger's attach configuration has the settings");
    }
    Signals.passOnTo(pid, () -> {});
    try (RunningHost attached = AttachedHost.start(name, host)) {
      return await(attached).code();
    }
  }

  private int serve(HostCommand host, Reporter reporter)
      throws HostException, InterruptedException {
    Optional<Captures> captures = options.newCaptures();
    ExecListener listener = new ExecListener(options, reporter, captures.orElse(null));
    OpenDevice device = options.device().map(name -> open(name, listener)).orElse(null);
    Signals.passOnTo(pid, listener::interrupted);
    HostExit exit;
    try (device;
        RunningHost session =
            start(host, new HostSettings(device, options.trace(), false), listener)) {
      exit = await(session);
    }
    if (!exit.usedPlatform() && exit.crash().isEmpty()) {
      System.err.println("cldb: note: " + HostExit.PLATFORM_UNUSED);
    }
    boolean captured = captures.map(Captures::finish).orElse(true);
    return exit.code() == 0 && !captured ? ExitCode.FOUND_PROBLEM : exit.code();
  }

  private static OpenDevice open(String device, ExecListener listener) {
    DriverOutput.collect(listener::devicePrinted);
    return Devices.choose(device).open();
  }

  private static RunningHost start(HostCommand host, HostSettings settings, ExecListener listener)
      throws HostException {
    Runnable resume = DriverOutput.suspend();
    try {
      return HostSession.start(host, settings, listener);
    } finally {
      resume.run();
    }
  }

  private HostExit await(RunningHost host) throws InterruptedException {
    pid.complete(host.pid());
    HostExit exit = host.waitFor();
    exit.crash().ifPresent(cause -> System.err.println("cldb: error: " + cause));
    return exit;
  }
}
