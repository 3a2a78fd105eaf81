package cldb.debugger;

import cldb.engine.fault.Check;
import org.jspecify.annotations.Nullable;

/**
 * What a check has found at one place, as it was the first time there.
 *
 * @param position null for a mistake of the host's
 */
public record RunFinding(
    Check kind, String message, @Nullable Position position, @Nullable Related related) {
  /** A race's other access, or where an uninitialized value began. */
  public record Related(String message, Position position) {}

  /** Its kind and place, which hold for every time. */
  public String summary() {
    return kind.id() + (position == null ? "" : " at " + position);
  }
}
