package cldb.platform.hazards;

/**
 * Deals commands out to chains, in each of which every command comes after the one before. So a
 * clock is as long as the run is wide, whatever the number of queues and commands.
 */
public final class Chains {
  /** A command that fits in none of so many counts as coming after some that it need not. */
  private static final int MOST = 64;

  private final long[] lengths = new long[MOST];
  private int nextVictim;

  /** Places a command that starts now, and that must come after these. */
  public Stamp stamp(Clock after, Clock settled) {
    int chain = 0;
    while (chain < MOST && after.tick(chain) < lengths[chain]) {
      chain++;
    }
    if (chain == MOST) {
      chain = nextVictim;
      nextVictim = (nextVictim + 1) % MOST;
    }
    return new Stamp(chain, after.with(chain, ++lengths[chain]), settled);
  }
}
