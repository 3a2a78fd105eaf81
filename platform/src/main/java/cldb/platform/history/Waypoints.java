package cldb.platform.history;

import cldb.platform.history.Snapshots.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Snapshots that a replay leaves at each half of the way that is left. Whoever then goes back
 * launch by launch need not come all the way again.
 */
final class Waypoints {
  private static final int MOST = 12;

  /** A copy takes about a nanosecond for a byte, and must save several times that. */
  private static final int NANOS_PER_BYTE = 4;

  private final PastBuffers stage;
  private final Deque<Waypoint> kept = new ArrayDeque<>();
  private long goal;
  private long halfway;
  private long since;

  record Waypoint(Snapshot snapshot, InexactMemories doubts) {}

  Waypoints(PastBuffers stage) {
    this.stage = stage;
  }

  /** The latest that is not after a position. Later ones are dropped. */
  Optional<Waypoint> upTo(long position) {
    while (!kept.isEmpty() && kept.getLast().snapshot().position() > position) {
      stage.discard(kept.removeLast().snapshot());
    }
    return Optional.ofNullable(kept.peekLast());
  }

  void setOut(long from, long to) {
    goal = to;
    halfway = from + Math.max(2, (to - from) / 2);
    since = System.nanoTime();
  }

  /** The replay has come to a position. */
  void offer(long position, InexactMemories doubts) {
    if (position >= halfway
        && position < goal
        && System.nanoTime() - since > NANOS_PER_BYTE * stage.writtenBytes()) {
      if (kept.size() == MOST) {
        stage.discard(kept.removeFirst().snapshot());
      }
      kept.add(new Waypoint(stage.copy(position), doubts.copy()));
      setOut(position, goal);
    }
  }

  void clear() {
    kept.forEach(point -> stage.discard(point.snapshot()));
    kept.clear();
  }
}
