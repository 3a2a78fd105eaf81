package cldb.frontend.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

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

  // Written out here and in the other types, because a record's own takes long to start.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VectorType that && element == that.element && lanes == that.lanes;
  }

  @Override
  public int hashCode() {
    return element.hashCode() * 31 + lanes;
  }

  @Override
  public String toString() {
    return element.toString() + lanes;
  }
}
