package cldb.cli;

import cldb.platform.device.DriverOutput;
import cldb.platform.host.AttachedHost;
import cldb.platform.host.HostCommand;
import cldb.platform.host.HostException;
import cldb.platform.host.HostExit;
import cldb.platform.host.HostListener;
import cldb.platform.host.HostSession;
import cldb.platform.host.HostSettings;
import cldb.platform.host.RunningHost;
import cldb.platform.log.RunListener;
import cldb.platform.programs.BuiltProgram;
import cldb.platform.sources.SourceNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A host that shares cldb's terminal and gets its signals. */
final class ForegroundHost {
  /** What shells return for a command that they cannot start. */
  private static final int CANNOT_START = 127;

  private final List<String> words;
  private final HostCommand command;
  private final CompletableFuture<Long> pid = new CompletableFuture<>();

  ForegroundHost(List<String> words) {
    this.words = words;
    command =
        new HostCommand(
            words, Path.of("").toAbsolutePath(), Map.of(), HostCommand.Streams.INHERITED);
  }

  /** Runs it to its end under a debugger that listens on this name. */
  HostExit attach(String name) throws InterruptedException {
    Signals.passOnTo(pid, () -> {});
    try (RunningHost attached = AttachedHost.start(name, command)) {
      return await(attached);
    } catch (HostException e) {
      throw failure(e);
    }
  }

  /** Runs it to its end, with this process as its platform. */
  HostExit serve(HostSettings settings, HostListener listener, Runnable onInterrupt)
      throws InterruptedException {
    Signals.passOnTo(pid, onInterrupt);
    HostExit exit;
    try (RunningHost session = start(settings, listener)) {
      exit = await(session);
    } catch (HostException e) {
      throw failure(e);
    }
    if (!exit.usedPlatform() && exit.crash().isEmpty()) {
      StandardStreams.note(exit.whyUnused());
    }
    return exit;
  }

  /** Lets reports name the files among its arguments that it builds, or builds a part of. */
  RunListener sourceFinder() {
    return finderAmong(words);
  }

  /** The same for kernel files only, so that no data is read. */
  RunListener kernelFileFinder() {
    return finderAmong(words.stream().filter(word -> word.endsWith(".cl")).toList());
  }

  private static RunListener finderAmong(List<String> files) {
    return new RunListener() {
      @Override
      public void programBuilt(BuiltProgram program) {
        SourceNames.suggestFiles(program.inputs(), files);
      }
    };
  }

  boolean hasStarted() {
    return pid.isDone();
  }

  private RunningHost start(HostSettings settings, HostListener listener) throws HostException {
    Runnable resume = DriverOutput.suspend();
    try {
      return HostSession.start(command, settings, listener);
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

  private static CommandFailure failure(HostException cause) {
    return new CommandFailure(
        cause.isProgramMissing() ? CANNOT_START : ExitCode.USAGE,
        String.valueOf(cause.getMessage()));
  }
}
