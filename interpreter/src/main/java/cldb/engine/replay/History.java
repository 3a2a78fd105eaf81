package cldb.engine.replay;

import cldb.engine.memory.Journal;
import java.util.ArrayList;
import java.util.List;

/**
 * The checkpoints up to the present moment, one for each epoch of the journal.
 *
 * <p>One is due after every few milliseconds of running. When there are too many, or they hold too
 * much, the one goes whose loss leaves the smallest gap for its age, so that gaps grow in
 * proportion to age. The first and the latest always stay.
 */
final class History implements AutoCloseable {
  /** A step back replays about this long, which nobody notices. */
  private static final long INTERVAL_NANOS = 10_000_000;

  /** Waiting this long for each byte that a checkpoint copies keeps its cost under a tenth. */
  private static final long NANOS_PER_BYTE = 3;

  /** With gaps that grow with age, this many reach back an hour with a few to each doubling. */
  private static final int MAX_CHECKPOINTS = 48;

  /** For what checkpoints hold beyond one copy of each written page. */
  private static final long OVERHEAD_BUDGET = 128L << 20;

  final Journal journal = Journal.ofSoleCommand();
  private final List<Checkpoint> checkpoints = new ArrayList<>();

  /** While the journal has no room, no checkpoint is due. */
  boolean full;

  History() {
    checkpoints.add(new Checkpoint(Moment.START, 0, null, new long[0], 0, 0));
  }

  Checkpoint latest() {
    return checkpoints.getLast();
  }

  boolean isDue(long runTime) {
    long elapsed = runTime - latest().runTime();
    return !full
        && elapsed > INTERVAL_NANOS
        && elapsed > INTERVAL_NANOS + (journal.latestOverhead() + latest().size()) * NANOS_PER_BYTE;
  }

  void add(Checkpoint checkpoint) {
    journal.beginEpoch();
    checkpoints.add(checkpoint);
    while (checkpoints.size() > 2 && (checkpoints.size() > MAX_CHECKPOINTS || isOverBudget())) {
      int least = leastUseful();
      checkpoints.remove(least);
      journal.forget(least);
    }
  }

  private boolean isOverBudget() {
    long bytes = journal.overhead();
    for (Checkpoint checkpoint : checkpoints) {
      bytes += checkpoint.size();
    }
    return bytes > OVERHEAD_BUDGET;
  }

  /** The one whose loss leaves the smallest gap for its age. */
  private int leastUseful() {
    int least = 1;
    double smallest = Double.MAX_VALUE;
    for (int i = 1; i < checkpoints.size() - 1; i++) {
      double gap = (double) checkpoints.get(i + 1).runTime() - checkpoints.get(i - 1).runTime();
      double age = 1.0 + latest().runTime() - checkpoints.get(i).runTime();
      if (gap / age < smallest) {
        smallest = gap / age;
        least = i;
      }
    }
    return least;
  }

  /** The moment of the latest checkpoint before this one, or else the start. */
  Moment before(Moment moment) {
    for (Checkpoint checkpoint : checkpoints.reversed()) {
      if (checkpoint.moment().isBefore(moment)) {
        return checkpoint.moment();
      }
    }
    return Moment.START;
  }

  /** Puts the buffers back as at the latest checkpoint not after a moment, and drops later ones. */
  Checkpoint rewindTo(Moment moment) {
    while (moment.isBefore(latest().moment())) {
      checkpoints.removeLast();
    }
    journal.undoTo(checkpoints.size() - 1);
    return latest();
  }

  @Override
  public void close() {
    journal.close();
  }
}
