package cldb.platform.wire;

import cldb.platform.system.OperatingSystem;
import cldb.platform.wire.DriverServer.Role;
import cldb.platform.wire.Frames.Kind;
import java.io.IOException;
import java.nio.file.Path;

/** The connection by which one cldb tells another of a host that it has started for it. */
public final class Launcher implements AutoCloseable {
  private final Frames frames;

  /** Connects to the {@link DriverServer} of the cldb that will serve the host. */
  public Launcher(Path socket) throws IOException {
    frames = new Frames(OperatingSystem.CURRENT.folders().connect(socket));
    try {
      frames.send(Kind.HELLO, Frames.VERSION, Role.LAUNCHER.ordinal());
    } catch (HostGoneException e) {
      frames.close();
      throw new IOException(e);
    }
  }

  /** Passes on the host's exit code, if the other cldb is still there. */
  public void hostExited(int code) {
    try {
      frames.send(Kind.ANSWER, 0, code);
    } catch (HostGoneException _) {
      // The debugger has left already.
    }
  }

  @Override
  public void close() {
    frames.close();
  }
}
