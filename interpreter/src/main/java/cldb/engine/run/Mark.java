package cldb.engine.run;

/** The nth print or fault of a work-group, from 1: a position that both tiers can count. */
public record Mark(long group, long ordinal) {
  public static final Mark NONE = new Mark(-1, 0);

  public boolean isAfter(Mark other) {
    return group != other.group ? group > other.group : ordinal > other.ordinal;
  }
}
