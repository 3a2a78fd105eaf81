package cldb.platform.host;

import cldb.platform.wire.Launcher;
import java.io.IOException;
import java.time.Duration;

/** A host that this process starts for a debugger that is waiting in another. */
public final class AttachedHost implements RunningHost {
  /** The debugger and the host are often started together. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private static final Duration RETRY = Duration.ofMillis(50);

  private final Launcher launcher;
  private final ChildProcess child;

  private AttachedHost(Launcher launcher, ChildProcess child) {
    this.launcher = launcher;
    this.child = child;
  }

  /** Starts a host whose OpenCL calls go to the {@link HostSession#listen} of this name. */
  public static AttachedHost start(String name, HostCommand host)
      throws HostException, InterruptedException {
    SessionFolder folder = SessionFolder.named(name);
    Launcher launcher = connect(name, folder);
    try {
      return new AttachedHost(launcher, ChildProcess.start(host, folder));
    } catch (HostException e) {
      launcher.close();
      throw e;
    }
  }

  private static Launcher connect(String name, SessionFolder folder)
      throws HostException, InterruptedException {
    for (long tries = PATIENCE.dividedBy(RETRY); tries > 0; tries--) {
      try {
        if (folder.exists()) {
          return new Launcher(folder.socket());
        }
      } catch (IOException _) {
        // The debugger has made its folder, and does not listen yet.
      }
      Thread.sleep(RETRY);
    }
    throw new HostException(
        "no debugger is waiting on the name '"
            + name
            + "'; start one with {\"request\": \"attach\", \"listen\": \""
            + name
            + "\"} first");
  }

  @Override
  public long pid() {
    return child.pid();
  }

  @Override
  public HostExit waitFor() throws InterruptedException {
    int code = child.waitFor();
    launcher.hostExited(code);
    return new HostExit(code, true);
  }

  @Override
  public void close() {
    child.kill();
    launcher.close();
  }
}
