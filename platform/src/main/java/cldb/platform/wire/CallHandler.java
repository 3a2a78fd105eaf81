package cldb.platform.wire;

/** Answers the calls of one host process. Each of the host's threads has a thread here. */
public interface CallHandler {
  /** Performs the call in a slot of the dispatch table, and returns its result. */
  long call(Connection caller, int slot, long[] words);

  /** Returns the result of the thread's last call anew, since its output could not be written. */
  long outputFailed(Connection caller, BadPointerException failure);

  /** The process has ended. Calls may still be in progress. */
  void ended();
}
