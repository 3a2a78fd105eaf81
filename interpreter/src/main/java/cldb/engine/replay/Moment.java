package cldb.engine.replay;

/**
 * A position in a launch, the same in every run.
 *
 * @param group the work-group's linear id; the number of groups at the launch's end
 * @param tick twice the steps that the group has run, less one while the last of them is still
 *     shown, as after a watched access. Entering the group is a step, so tick 0 has no events.
 */
public record Moment(long group, long tick) implements Comparable<Moment> {
  public static final Moment START = new Moment(0, 0);

  public static Moment startOf(long group) {
    return new Moment(group, 0);
  }

  static Moment afterSteps(long group, long steps) {
    return new Moment(group, 2 * steps);
  }

  long steps() {
    return (tick + 1) / 2;
  }

  /** Whether it is just after a step, such as a watched store, and still shows that step. */
  public boolean showsLastStep() {
    return tick % 2 == 1;
  }

  /** The moment with the same state that shows the next step. */
  Moment settled() {
    return afterSteps(group, steps());
  }

  public boolean isBefore(Moment other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(Moment other) {
    return group != other.group ? Long.compare(group, other.group) : Long.compare(tick, other.tick);
  }
}
