package cldb.frontend.types;

import java.util.List;

/** A vector of 2, 3, 4, 8 or 16 lanes. Three lanes take the room of four. */
public record VectorType(ScalarType element, int lanes) implements Type {
  /** The widths that exist. */
  public static final List<Integer> WIDTHS = List.of(2, 3, 4, 8, 16);

  /** What selects one of so many lanes in source, after the dot: {@code y}, or {@code sa}. */
  public static String laneName(int lane, int lanes) {
    return lanes <= 4 ? "xyzw".substring(lane, lane + 1) : "s" + Integer.toHexString(lane);
  }

  @Override
  public long size() {
    return alignment();
  }

  @Override
  public int alignment() {
    return element.alignment() * (lanes == 3 ? 4 : lanes);
  }

  @Override
  public ScalarType laneType() {
    return element;
  }

  @Override
  public String toString() {
    return element.toString() + lanes;
  }
}
