package cldb.platform.history;

/**
 * How much a history keeps. The oldest commands go first.
 *
 * @param memoryBytes of inputs and snapshots; more go to a temporary file
 * @param diskBytes the most that the file keeps
 * @param snapshotRatio how many times the cost of a snapshot the run works before it takes one
 */
public record Budget(long memoryBytes, long diskBytes, int commands, int snapshotRatio) {
  /** What the debugger keeps. */
  public static final Budget DEFAULT = new Budget(256L << 20, 2L << 30, 100_000, 20);

  long bytes() {
    return memoryBytes + diskBytes;
  }
}
