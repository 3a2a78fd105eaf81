package cldb.engine.checks;

import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Spots;

/** Where one check looks in a launch, and how hard. */
final class Coverage {
  private final CheckKind kind;
  private final Spots spots;
  private final boolean isSpotCheck;
  private long latestGroup = -1;
  private boolean coversLatest;

  Coverage(CheckKind kind, Spots spots) {
    this.kind = kind;
    this.spots = spots;
    this.isSpotCheck = spots.kinds().contains(kind);
  }

  /** Whether it leaves out what no device punishes. */
  boolean isLenient() {
    return isSpotCheck;
  }

  boolean includes(WorkItemContext item) {
    if (isSpotCheck && item.groupLinearId() != latestGroup) {
      latestGroup = item.groupLinearId();
      coversLatest = spots.covers(kind, latestGroup);
    }
    return !isSpotCheck || coversLatest;
  }
}
