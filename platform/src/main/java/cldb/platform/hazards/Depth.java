package cldb.platform.hazards;

import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;

/** How hard a check looks. */
public enum Depth {
  OFF,
  /** As part of {@code spot-check}, within a budget. */
  SPOTS,
  /** The user has named it. */
  FULL;

  /** Of a check in a run with these settings. */
  public static Depth of(CheckKind kind, Settings settings) {
    if (settings.checks().contains(kind)) {
      return FULL;
    }
    return settings.spots().kinds().contains(kind) ? SPOTS : OFF;
  }
}
