package cldb.platform.hazards;

import java.util.Arrays;

/** The commands that are sure to have ended at some point: so many of each {@link Chains chain}. */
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
    Arrays.setAll(both, chain -> Math.max(tick(chain), other.tick(chain)));
    return new Clock(both);
  }

  boolean covers(Stamp command) {
    return tick(command.chain()) >= command.clock().tick(command.chain());
  }

  long tick(int chain) {
    return chain < ticks.length ? ticks[chain] : 0;
  }

  Clock with(int chain, long tick) {
    long[] changed = Arrays.copyOf(ticks, Math.max(ticks.length, chain + 1));
    changed[chain] = tick;
    return new Clock(changed);
  }

  /** Whether it has all the commands of another. */
  public boolean includes(Clock other) {
    for (int chain = 0; chain < other.ticks.length; chain++) {
      if (other.ticks[chain] > tick(chain)) {
        return false;
      }
    }
    return true;
  }
}
