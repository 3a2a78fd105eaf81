package cldb.engine.sharing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds at one place in a function, for every work-item that comes there. */
final class Facts {
  /** Of the registers that are assigned more than once. Absent before the first assignment. */
  final @Nullable Value[] variables;

  /** For each dimension, the highest global id, less the global offset. */
  List<Long> lastPositions;

  Facts(@Nullable Value[] variables, List<Long> lastPositions) {
    this.variables = variables;
    this.lastPositions = lastPositions;
  }

  Facts copy() {
    return new Facts(variables.clone(), lastPositions);
  }

  void limitPosition(int dimension, long last) {
    Long[] limits = lastPositions.toArray(new Long[0]);
    limits[dimension] = Math.clamp(last, 0, limits[dimension]);
    lastPositions = List.of(limits);
  }

  /** Tells whether more work-items come here than was known. */
  boolean admitPositions(List<Long> others) {
    List<Long> before = lastPositions;
    lastPositions =
        List.of(
            Math.max(before.get(0), others.get(0)),
            Math.max(before.get(1), others.get(1)),
            Math.max(before.get(2), others.get(2)));
    return !lastPositions.equals(before);
  }
}
