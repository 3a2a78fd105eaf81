package cldb.debugger.session;

import cldb.platform.trace.Trace;
import java.util.Optional;

/** What a {@link Run} runs: a host, a lone kernel or a recording. */
sealed interface Debuggee permits HostTarget, KernelTarget, RecordingTarget {
  /** Makes it end soon, and with that call {@link Run#finish}. Tells whether it will. */
  boolean kill();

  /** Whether it is cldb's to kill when the debugger goes away. */
  boolean isOwned();

  /** Whether it is a host that someone else has started. */
  default boolean isAttached() {
    return false;
  }

  /** A host's calls. */
  default Optional<Trace> trace() {
    return Optional.empty();
  }

  /** Frees what is left once it has ended. */
  default void release() {}
}
