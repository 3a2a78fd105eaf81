package cldb.debugger;

import cldb.engine.fault.WorkItemId;
import cldb.platform.files.RunFiles;
import cldb.platform.host.HostSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Debugs one host program or lone kernel at a time. Set breakpoints, {@link #start}, and wait for
 * {@link DebugEvent}s. Breakpoints outlive a run, so {@code start} may be called again.
 *
 * <p>Use it from one thread at a time; {@link #pause} and {@link #close} may come from any. A
 * request that cannot be met throws {@link DebugException}.
 */
public interface Debugger extends AutoCloseable {
  Breakpoints breakpoints();

  /**
   * Starts the target and returns at once. A run that is still going is terminated first, unless
   * the target is a lone kernel that has a mistake in its source or its launch.
   */
  void start(Target target, DebugSettings settings);

  /** The current stop, or empty while the target runs, before it starts and after it ends. */
  Optional<Stop> currentStop();

  /** The current stop, for requests that need one. */
  default Stop stop() {
    return currentStop().orElseThrow(() -> new DebugException("the program is not stopped"));
  }

  /** Leaves the current stop and returns at once. {@code Stopped} or {@code Exited} follows. */
  void resume(Motion motion);

  /** Asks for a stop in the launch that is running, or else at the start of the next one. */
  void pause();

  /** The stopped work-item, those visited or pinned, and the host: at most 64. */
  List<DebugThread> threads();

  /** Keeps a work-item among the {@link #threads}, or lets it go. */
  void pin(WorkItemId workItem, boolean pinned);

  /** The sources of every program built so far. */
  List<Source> sources();

  /** The latest run's host, for its trace, problems and objects, also after it has ended. */
  Optional<HostSession> host();

  /** Whether there is a run that has not ended. It may be at a stop. */
  boolean isRunning();

  /** Whether the run's host is one that someone else has started, and that still lives. */
  boolean isAttached();

  /** The latest run's launches and transfers, also after it has ended. */
  RunOutline outline();

  /** Whether a file has a saved edit that {@link #reload} would take up, or refuse. */
  boolean hasEdit(Path file);

  /**
   * Compiles the edited files for all later launches, or throws and changes nothing.
   *
   * @return whether a stopped launch now runs again from its start
   */
  boolean reload();

  /** The latest run's buffers, at a stop or after its end. */
  Buffers buffers();

  /** What the latest run's buffers held at the stop before this one. */
  BufferCopies copies();

  /** The way from the current stop back to the last store to some bytes of a buffer. */
  Motion toWriter(RunBuffer buffer, long offset, long bytes);

  /** A new account of the files that the latest run reads, to check an output against. */
  RunFiles inputs();

  /** Ends the run. {@code Exited} follows if there was one. */
  void terminate();

  /** Ends a target that cldb started. An attached host lives on, and its OpenCL calls fail. */
  @Override
  void close();
}
