package cldb.debugger;

import org.jspecify.annotations.Nullable;

/**
 * A breakpoint as it stands.
 *
 * @param verified whether a built program holds it and nothing is known to keep it from being hit
 * @param position where it really is, once that is known
 * @param message why it is not verified, or why one of its programs passes it over; else blank
 */
public record Breakpoint(
    int id,
    BreakpointRequest request,
    boolean verified,
    @Nullable Position position,
    String message) {
  /** As {@link BreakpointRequest#place}, but where it really is, once that is known. */
  public String place() {
    return position == null ? request.place() : "at " + position;
  }
}
