package cldb.engine.fault;

import java.util.EnumSet;
import java.util.Set;

/** The checks of kernels. */
public enum CheckKind implements Check {
  OUT_OF_BOUNDS("out-of-bounds", true, "Access outside a buffer, array or image"),
  NULL_POINTER("null-pointer", true, "Access through a null pointer"),
  MISALIGNED("misaligned", true, "Access through a misaligned pointer"),
  READ_ONLY("read-only", true, "Write to read-only memory, or read of write-only memory"),
  DIVISION_BY_ZERO("division-by-zero", true, "Integer division by zero"),
  BARRIER_DIVERGENCE("barrier-divergence", true, "Barrier that only part of a group reaches"),
  INACTIVE_LANE(
      "inactive-lane", true, "Read of a sub-group's lane that is not active, or a wait for one"),
  SPOT_CHECK("spot-check", true, "Races and uninitialized values, in a part of each kernel's work"),
  DATA_RACE("data-race", false, "Data race between work-items"),
  SAME_VALUE_RACE("same-value-race", false, "Data race in which both write the same value"),
  UNINITIALIZED("uninitialized", false, "Use of an uninitialized value"),
  NAN("nan", false, "NaN or infinity made from finite operands"),
  OVERFLOW("overflow", false, "Signed integer overflow"),
  PORTABILITY("portability", false, "Code that works here, and not on every device");

  private final String id;
  private final boolean onByDefault;
  private final String description;

  CheckKind(String id, boolean onByDefault, String description) {
    this.id = id;
    this.onByDefault = onByDefault;
    this.description = description;
  }

  /** A fresh set, which the caller may change. */
  public static Set<CheckKind> defaults() {
    Set<CheckKind> kinds = EnumSet.allOf(CheckKind.class);
    kinds.removeIf(kind -> !kind.onByDefault);
    return kinds;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean isOnByDefault() {
    return onByDefault;
  }

  @Override
  public String description() {
    return description;
  }
}
