package cldb.platform.host;

import cldb.platform.objects.ApiListener;

/** Hears what a host does, from its start to its end. */
public interface HostListener extends ApiListener {
  /** A process of the host has loaded cldb's platform. */
  default void connected(long pid) {}

  /**
   * What the host has written to {@link HostCommand.Streams#PIPED} streams, or a note from cldb.
   */
  default void output(String text, boolean standardError) {}

  /** The host has ended. This comes last, after all its output and its leaks. */
  default void exited(HostExit exit) {}
}
