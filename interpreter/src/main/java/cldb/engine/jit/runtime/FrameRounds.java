package cldb.engine.jit.runtime;

import cldb.engine.memory.NdRange;
import cldb.engine.memory.RawMemory;
import cldb.engine.schedule.Exchange;
import cldb.engine.schedule.Rounds;

/** Tells vector code, through its frame, what a round is like, and hears where its turns end. */
final class FrameRounds {
  private final CompiledGroup group;
  private final Rounds rounds;
  private final long frame;

  /** How many words of the frame's active work-items may have a zero. */
  private int partialWords = 2 * NdRange.MAX_GROUP_SIZE / Long.SIZE;

  FrameRounds(CompiledGroup group, VectorCode code, long frame) {
    this.group = group;
    this.rounds = group.rounds();
    this.frame = frame;
    for (VectorCode.Routine routine : code.regions()) {
      if (routine != null) {
        routine.meetings().channels().forEach(rounds.exchange()::open);
      }
    }
    showEveryone();
  }

  void showEveryone() {
    for (; partialWords > 0; partialWords--) {
      RawMemory.putLong(active(partialWords - 1), -1L);
    }
  }

  void showActive() {
    int items = group.groupSize();
    partialWords = Math.max(partialWords, Math.ceilDiv(items, Long.SIZE));
    for (int first = 0; first < items; first += Long.SIZE) {
      RawMemory.putLong(
          active(first / Long.SIZE), rounds.activeFrom(first) | ~firstBits(items - first));
    }
  }

  private long active(long word) {
    return frame + VectorFrame.ACTIVE + word * Long.BYTES;
  }

  /** Comes before a routine runs the work-items from one up to another. */
  void prepareTotals(VectorCode.Meetings meetings, int from, int to) {
    for (Exchange.Total total : meetings.totals()) {
      rounds.exchange().prepare(total, from, to);
    }
  }

  void showBoards() {
    Exchange exchange = rounds.exchange();
    RawMemory.putLong(frame + VectorFrame.POSTED, exchange.postedAddress());
    RawMemory.putLong(frame + VectorFrame.SHOWN, exchange.shownAddress());
    RawMemory.putLong(frame + VectorFrame.TOTALS, exchange.totalsAddress());
  }

  /** Notes where the work-items of a call have arrived, and gives their vote. */
  int hearExits(VectorCode.Meetings meetings, int first, int count) {
    int[] exits = meetings.exits();
    int vote =
        exits.length == 0 ? NextRegions.of(RawMemory.getInt(frame + VectorFrame.NEXT_REGION)) : 0;
    for (int exit = 0; exit < exits.length; exit++) {
      for (int item = 0; item < count; item += Long.SIZE) {
        long bits =
            RawMemory.getLong(frame + VectorFrame.exit(exit) + item / Byte.SIZE)
                & firstBits(count - item);
        rounds.arrive(first + item, bits, group.positions[exits[exit]]);
        vote |= bits == 0 ? 0 : NextRegions.of(exits[exit]);
      }
    }
    return vote;
  }

  private static long firstBits(int count) {
    return count < Long.SIZE ? ~(-1L << count) : -1L;
  }
}
