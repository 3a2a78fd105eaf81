package cldb.engine;

/**
 * What cldb's device says that it has, which is about what a GPU has. The engine itself runs more,
 * for launches that come to it from a real device.
 */
public final class StatedLimits {
  /** Work-items in a work-group. */
  public static final int GROUP_SIZE = 1024;

  /** Bytes of a work-group's local memory. */
  public static final int LOCAL_MEMORY = 64 << 10;

  /** The most that the engine gives one work-group, of private memory and of local memory each. */
  public static final long MAX_GROUP_MEMORY = 256L << 20;

  private StatedLimits() {}
}
