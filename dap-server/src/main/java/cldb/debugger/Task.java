package cldb.debugger;

/** The face's end of a long request. A cancelled request throws and leaves the stop as it was. */
public interface Task {
  /** How much is done, from 0 to 1. */
  default void progress(double fraction) {}

  boolean isCancelled();

  /** Whether the run is being ended, so that the stop need not be left as it was. */
  default boolean isAbandoned() {
    return false;
  }
}
