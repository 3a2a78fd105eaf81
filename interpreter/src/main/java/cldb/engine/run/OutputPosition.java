package cldb.engine.run;

/** The nth print or fault of a work-group, from 1: a position that all tiers can count. */
public record OutputPosition(long group, long ordinal) {
  public static final OutputPosition NONE = new OutputPosition(-1, 0);

  public boolean isAfter(OutputPosition other) {
    return group != other.group ? group > other.group : ordinal > other.ordinal;
  }
}
