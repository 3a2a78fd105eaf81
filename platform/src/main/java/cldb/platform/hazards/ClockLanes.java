package cldb.platform.hazards;

/**
 * Deals commands out to lanes, in each of which every command comes after the one before. So a
 * clock is as long as the run is wide, whatever the number of queues and commands.
 */
public final class ClockLanes {
  /** A command that fits in none of so many counts as coming after some that it need not. */
  static final int MOST = 64;

  private final long[] lengths = new long[MOST];
  private int nextVictim;

  /** Places a command that starts now, and that must come after these. */
  public Stamp stamp(Clock after, Clock settled) {
    int lane = 0;
    while (lane < MOST && after.tick(lane) < lengths[lane]) {
      lane++;
    }
    if (lane == MOST) {
      lane = nextVictim;
      nextVictim = (nextVictim + 1) % MOST;
    }
    return new Stamp(lane, after.with(lane, ++lengths[lane]), settled);
  }
}
