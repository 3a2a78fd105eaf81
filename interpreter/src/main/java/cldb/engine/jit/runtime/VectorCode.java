package cldb.engine.jit.runtime;

import cldb.engine.schedule.Exchange;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The vector routines that one launch may use.
 *
 * @param regions with none for a region that stays with scalar code
 */
public record VectorCode(@Nullable Routine[] regions, Invariants invariants) {
  public static final VectorCode NONE = new VectorCode(new Routine[0], new Invariants());

  /**
   * Runs batch after batch of one region.
   *
   * @param prologue the bytes that a jump from another routine skips
   * @param keeps the slots of the values that it hands to the next region
   * @param meetings what it has to do with the other work-items
   * @param isTracked whether scalar code may note some of its accesses in a footprint, which it
   *     does not
   * @param weaves whether it needs the private blocks as {@link WovenBlocks}
   */
  public record Routine(
      NativeCode code,
      int prologue,
      int[] keeps,
      Meetings meetings,
      boolean isTracked,
      boolean weaves) {}

  /**
   * A routine's part in the meetings before and after its region.
   *
   * @param isMasked whether it leaves out the work-items that take no part in the round
   * @param totals those that must be on their board before it runs
   * @param channels those that it posts on
   * @param exits the regions that work-items may go on to; none if all go on to the same
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Meetings(
      boolean isMasked, List<Exchange.Total> totals, Set<Integer> channels, int[] exits) {}

  /** Makes vector code once a kernel has run for long enough. */
  public interface Source {
    /**
     * Hears that scalar code has run for some more time. Gives null while it is too early.
     *
     * @param nanosAhead how long the rest of the launch is likely to take
     */
    @Nullable VectorCode after(long nanos, double nanosAhead);
  }
}
