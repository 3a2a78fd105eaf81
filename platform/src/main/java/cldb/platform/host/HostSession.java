package cldb.platform.host;

import cldb.platform.api.Platform;
import cldb.platform.files.FileErrors;
import cldb.platform.stack.Symbolizers;
import cldb.platform.trace.CallLog;
import cldb.platform.trace.ObjectView;
import cldb.platform.trace.Problem;
import cldb.platform.trace.Trace;
import cldb.platform.wire.Attachment;
import cldb.platform.wire.CallHandler;
import cldb.platform.wire.DriverServer;
import cldb.platform.wire.HostProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Serves one host program, with every process that it starts. Safe for any thread. */
public final class HostSession implements RunningHost {
  /** How long processes may take to be seen ending, once the host's first one has. */
  private static final Duration END_PATIENCE = Duration.ofSeconds(2);

  /** The exit code of a process that SIGKILL has ended. */
  private static final int KILLED = 137;

  private final SessionFolder folder;
  private final HostListener listener;
  private final CallLog log;
  private final Platform platform;
  private final DriverServer server;
  private final CompletableFuture<HostExit> exit = new CompletableFuture<>();
  private final AtomicBoolean ending = new AtomicBoolean();
  private volatile @Nullable ChildProcess child;
  private volatile @Nullable TerminalHost inTerminal;
  private volatile boolean usedPlatform;
  private volatile boolean hasCrashed;

  private HostSession(SessionFolder folder, HostSettings settings, HostListener listener)
      throws HostException {
    this.folder = folder;
    this.listener = listener;
    try {
      log = new CallLog(settings.debugging(), settings.traceFile());
    } catch (IOException e) {
      folder.close();
      throw new HostException(
          "cannot write the trace to " + settings.traceFile() + ": " + FileErrors.reason(e), e);
    }
    log.problems().listen(listener.log()::problem);
    platform =
        new Platform(settings.device(), settings.profile(), settings.debugging(), log, listener);
    try {
      server = new DriverServer(folder.socket(), new Drivers());
    } catch (IOException e) {
      folder.close();
      log.close();
      throw new HostException(
          "cannot listen on " + folder.socket() + ": " + FileErrors.reason(e), e);
    }
  }

  /** Starts a host. The listener may hear of it before this returns. */
  public static HostSession start(HostCommand host, HostSettings settings, HostListener listener)
      throws HostException {
    HostSession session = new HostSession(SessionFolder.create(), settings, listener);
    try {
      ChildProcess child = ChildProcess.start(host, session.folder);
      session.child = child;
      session.log.begin();
      session.server.start();
      if (host.streams() == HostCommand.Streams.PIPED) {
        child.readOutput(listener);
      }
      Thread.ofPlatform().name("cldb-host-watcher").daemon().start(() -> session.watch(child));
      return session;
    } catch (HostException e) {
      session.close();
      throw e;
    }
  }

  /** Starts a host whose streams are those of a terminal, and does not wait for the terminal. */
  public static HostSession startIn(
      Terminal terminal, HostCommand host, HostSettings settings, HostListener listener)
      throws HostException {
    String name = UUID.randomUUID().toString().substring(0, 13);
    HostSession session = listen(name, settings, listener);
    var started = new TerminalHost(session.folder);
    session.inTerminal = started;
    try {
      var _ =
          started
              .start(host, name, terminal)
              .exceptionallyAsync(
                  refusal -> {
                    listener.output("cldb: " + refusal.getMessage() + "\n", true);
                    session.end(1);
                    return null;
                  });
      return session;
    } catch (HostException e) {
      session.inTerminal = null;
      session.close();
      throw e;
    }
  }

  /** Waits, without blocking, for a host that {@code cldb exec --attach NAME} starts. */
  public static HostSession listen(String name, HostSettings settings, HostListener listener)
      throws HostException {
    HostSession session = new HostSession(SessionFolder.create(name), settings, listener);
    session.server.start();
    return session;
  }

  /** The most recent calls. Empty unless the settings say {@code debugging}. */
  public Trace trace() {
    return log.trace();
  }

  /** Every problem so far, each once, with its count. A host that has crashed has no leaks. */
  public List<Problem> problems() {
    return log.problems().list().stream()
        .filter(problem -> !(hasCrashed && problem.isOfUnfinishedWork()))
        .toList();
  }

  /** The live objects of every process, each after its parent. It never waits for a launch. */
  public List<ObjectView> objects() {
    return platform.objects();
  }

  @Override
  public long pid() {
    ChildProcess started = child;
    return started == null ? 0 : started.pid();
  }

  @Override
  public HostExit waitFor() throws InterruptedException {
    try {
      return exit.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("the host's listener failed", e.getCause());
    }
  }

  /** Kills the host and all that it has started. The listener hears {@code exited} as usual. */
  public void terminate() {
    platform.excuseUnfinishedWork();
    ChildProcess started = child;
    if (started != null) {
      started.kill();
    } else if (inTerminal != null) {
      killInTerminal();
    } else {
      platform
          .pids()
          .forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
    }
  }

  @Override
  public void close() {
    platform.excuseUnfinishedWork();
    ChildProcess started = child;
    if (started != null) {
      started.kill();
    }
    killInTerminal();
    server.close();
    folder.close();
    log.close();
    Symbolizers.closeAll();
  }

  private void killInTerminal() {
    TerminalHost started = inTerminal;
    if (started != null && !ending.getAndSet(true)) {
      started.kill();
      Thread.ofPlatform().name("cldb-host-watcher").daemon().start(() -> announceEnd(KILLED));
    }
  }

  private void watch(ChildProcess started) {
    SessionFolder.removeAbandoned();
    try {
      end(started.waitFor());
    } catch (InterruptedException e) {
      exit.completeExceptionally(e);
    }
  }

  private void end(int code) {
    if (!ending.getAndSet(true)) {
      announceEnd(code);
    }
  }

  private void announceEnd(int code) {
    platform.awaitEnd(END_PATIENCE);
    log.close().ifPresent(failure -> listener.output("cldb: " + failure + "\n", true));
    HostExit how = new HostExit(code, usedPlatform);
    hasCrashed = how.crash().isPresent();
    try {
      listener.exited(how);
    } finally {
      exit.complete(how);
    }
  }

  private final class Drivers implements DriverServer.Peer {
    @Override
    public List<Attachment> attachments(int slot) {
      return Platform.attachments(slot);
    }

    @Override
    public CallHandler connected(HostProcess process, @Nullable CallHandler parent) {
      usedPlatform = true;
      log.begin();
      listener.connected(process.pid());
      return platform.serve(process, parent);
    }

    @Override
    public void launcherEnded(OptionalInt exitCode) {
      if (child == null) {
        end(exitCode.orElse(1));
      }
    }
  }
}
