package cldb.platform.hazards;

import java.util.Arrays;

/**
 * The commands that are sure to have ended at some point: so many of each {@link ClockLanes lane}.
 */
public final class Clock {
  /** No command has ended. */
  public static final Clock START = new Clock(new long[0]);

  private final long[] ticks;

  private Clock(long[] ticks) {
    this.ticks = ticks;
  }

  /** The commands of both. */
  public Clock join(Clock other) {
    if (includes(other)) {
      return this;
    }
    if (other.includes(this)) {
      return other;
    }
    long[] both = new long[Math.max(ticks.length, other.ticks.length)];
    Arrays.setAll(both, lane -> Math.max(tick(lane), other.tick(lane)));
    return new Clock(both);
  }

  boolean covers(Stamp command) {
    return tick(command.lane()) >= command.clock().tick(command.lane());
  }

  long tick(int lane) {
    return lane < ticks.length ? ticks[lane] : 0;
  }

  Clock with(int lane, long tick) {
    long[] changed = Arrays.copyOf(ticks, Math.max(ticks.length, lane + 1));
    changed[lane] = tick;
    return new Clock(changed);
  }

  /** Whether it has all the commands of another. */
  public boolean includes(Clock other) {
    for (int lane = 0; lane < other.ticks.length; lane++) {
      if (other.ticks[lane] > tick(lane)) {
        return false;
      }
    }
    return true;
  }
}
