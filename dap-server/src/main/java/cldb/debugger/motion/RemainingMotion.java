package cldb.debugger.motion;

import cldb.debugger.Bookmark;
import cldb.debugger.Motion;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.memory.Buffer;
import cldb.platform.log.LoggedMemory;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is left of a motion that leads out of its launch in any way but off the end. */
public sealed interface RemainingMotion {
  /** The motion that it takes from a stop between launches, unless that goes forward. */
  static Optional<RemainingMotion> of(Motion motion) {
    return Optional.ofNullable(
        switch (motion) {
          case Motion.ToLaunch(long number) -> new ToLaunch(number, Arrival.First.STATEMENT);
          case Motion.ToBookmark(RemainingMotion marked) -> marked;
          case Motion.Simple.STEP_BACK, Motion.Simple.STEP_BACK_IN -> Simple.STEP_BACK;
          case Motion.Simple.REVERSE_CONTINUE -> Simple.REVERSE_CONTINUE;
          default -> null;
        });
  }

  /** Those that need no argument. */
  enum Simple implements RemainingMotion {
    /** To the end of the launch before. */
    STEP_BACK,
    /** To the last breakpoint or fault in an earlier launch. */
    REVERSE_CONTINUE,
    /** To the start of this launch, with new code. */
    RELOAD
  }

  /** To a place in a launch. */
  record ToLaunch(long number, Arrival arrival) implements RemainingMotion, Bookmark {}

  /** To just after a transfer, by its index in the log. */
  record ToTransfer(long index) implements RemainingMotion, Bookmark {}

  /**
   * To what last wrote a place before this launch.
   *
   * @param root with {@code offset} and {@code size}, where the place is
   * @param trail the way so far, if the value is to be followed on from there
   * @param memory what {@code root} shows, if the launch does not have it
   */
  record Writer(
      WatchedPlace place,
      Buffer root,
      long offset,
      long size,
      @Nullable Trail trail,
      @Nullable LoggedMemory memory)
      implements RemainingMotion, Bookmark {}
}
