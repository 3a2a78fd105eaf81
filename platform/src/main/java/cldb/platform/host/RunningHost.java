package cldb.platform.host;

/** A host program that runs with cldb as its platform. */
public interface RunningHost extends AutoCloseable {
  /** The id of the host's first process, or 0 when someone else starts it. */
  long pid();

  /** Waits until the host has ended. */
  HostExit waitFor() throws InterruptedException;

  /** Kills the host if this process started it and it still runs, and leaves nothing behind. */
  @Override
  void close();
}
