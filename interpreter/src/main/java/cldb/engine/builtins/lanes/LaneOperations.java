package cldb.engine.builtins.lanes;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.schedule.Exchange;
import cldb.engine.schedule.Rounds;

/**
 * Hands values from work-item to work-item. {@code own} and {@code first} are local linear ids; a
 * lane counts from the first of its sub-group.
 */
public final class LaneOperations {
  /** Values use the even channels, and a check may use the next one for what it knows of them. */
  public static final int CHANNELS_PER_VALUE = 2;

  private static final Fold[] FOLDS = Fold.values();
  private static final Exchange.Extent[] EXTENTS = Exchange.Extent.values();

  private LaneOperations() {}

  public static void post(WorkItemContext item, int channel, int own, long bits) {
    item.rounds().exchange().post(channel, own, bits);
  }

  public static long read(WorkItemContext item, int channel, int source) {
    return item.rounds().exchange().read(channel, source);
  }

  /** The extent and the fold are ordinals. */
  public static long total(
      WorkItemContext item,
      int channel,
      int first,
      int span,
      int own,
      int extent,
      int fold,
      long none) {
    return item.rounds().exchange().total(totalOf(channel, span, extent, fold, none), first, own);
  }

  /** What these arguments of {@link #total} ask for. */
  public static Exchange.Total totalOf(int channel, int span, int extent, int fold, long none) {
    return new Exchange.Total(channel, span, EXTENTS[extent], FOLDS[fold], none);
  }

  /** The work-item in a lane, which must be active. After a fault it is the one that asks. */
  public static int source(WorkItemContext item, int first, int own, int lane) {
    Rounds rounds = item.rounds();
    if (lane >= 0 && lane < rounds.lanesFrom(first) && rounds.isActive(first + lane)) {
      return first + lane;
    }
    reportInactive(item, own - first, lane, rounds.lanesFrom(first));
    return own;
  }

  /** The same, but with no fault beyond the sub-group, where scans read a value that they drop. */
  public static int neighbour(WorkItemContext item, int first, int own, int lane) {
    boolean exists = lane >= 0 && lane < item.rounds().lanesFrom(first);
    return exists ? source(item, first, own, lane) : own;
  }

  private static void reportInactive(WorkItemContext item, int reader, int lane, int lanes) {
    item.fault(
        CheckKind.INACTIVE_LANE,
        () ->
            "lane %d reads lane %d, %s"
                .formatted(
                    reader,
                    lane,
                    lane >= 0 && lane < lanes
                        ? "which is not active: it has not come to this call with the others"
                        : "but the lanes of its sub-group are 0 to " + (lanes - 1)));
  }

  /** For a function that all lanes must call together. */
  public static void requireAll(WorkItemContext item, int first) {
    Rounds rounds = item.rounds();
    if (rounds.activeLanesFrom(first) < rounds.lanesFrom(first)) {
      reportMissing(item, rounds, first);
    }
  }

  private static void reportMissing(WorkItemContext item, Rounds rounds, int first) {
    item.fault(
        CheckKind.BARRIER_DIVERGENCE,
        () -> {
          int absent = 0;
          while (rounds.isActive(first + absent)) {
            absent++;
          }
          return "only %d of %d lanes of the sub-group reached this call, which needs all; lane %d did not"
              .formatted(rounds.activeLanesFrom(first), rounds.lanesFrom(first), absent);
        });
  }
}
