package cldb.engine.replay;

import cldb.engine.exec.InterpretedGroup;
import org.jspecify.annotations.Nullable;

/** Where a {@link Player} stands. Only the interpreter can stand inside a group. */
final class PlayerPosition {
  private enum State {
    /** Before a group, or after the last. The buffers are then all of the kernel's state. */
    BETWEEN_GROUPS,
    /** In a group, showing the step that comes next. */
    BEFORE_STEP,
    /** In a group, still showing the step that has just run, such as a watched store. */
    AFTER_STEP
  }

  private final InterpretedGroup interpreted;
  private final long groups;
  private State state = State.BETWEEN_GROUPS;
  private long group;

  PlayerPosition(InterpretedGroup interpreted, long groups) {
    this.interpreted = interpreted;
    this.groups = groups;
  }

  long group() {
    return group;
  }

  long groupsLeft() {
    return groups - group;
  }

  boolean isInGroup() {
    return state != State.BETWEEN_GROUPS;
  }

  boolean showsLastStep() {
    return state == State.AFTER_STEP;
  }

  long steps() {
    return isInGroup() ? interpreted.executed() + 1 : 0;
  }

  Moment moment() {
    return new Moment(group, 2 * steps() - (showsLastStep() ? 1 : 0));
  }

  void standBefore(long next) {
    group = next;
    state = State.BETWEEN_GROUPS;
  }

  void enterGroup() {
    interpreted.begin(group);
    state = State.BEFORE_STEP;
  }

  /** Between groups there is no step to show. */
  void showLastStep(boolean shown) {
    if (isInGroup()) {
      state = shown ? State.AFTER_STEP : State.BEFORE_STEP;
    }
  }

  InterpretedGroup.@Nullable Snapshot snapshot() {
    return isInGroup() ? interpreted.snapshot() : null;
  }

  void restore(Checkpoint checkpoint) {
    standBefore(checkpoint.moment().group());
    InterpretedGroup.Snapshot snapshot = checkpoint.group();
    if (snapshot != null) {
      interpreted.restore(snapshot);
      state = State.BEFORE_STEP;
    }
  }
}
