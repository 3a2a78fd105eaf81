package cldb.debugger.motion;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hops by which a value has been followed back. It never changes. */
public final class Trail {
  /** Of a long way, so many hops are shown at each end. */
  private static final int HOPS_AT_AN_END = 12;

  private final @Nullable Trail earlier;
  private final String line;

  private Trail(@Nullable Trail earlier, String line) {
    this.earlier = earlier;
    this.line = line;
  }

  static Trail of(String value) {
    return new Trail(null, "the way of " + value + ", latest first:");
  }

  /** One hop further back. */
  public Trail then(String hop) {
    String next = "  " + hop;
    return next.equals(line) ? this : new Trail(this, next);
  }

  /** The list of hops, and below it how the way ends. */
  public String endingWith(String conclusion) {
    List<String> lines = new ArrayList<>();
    for (Trail at = this; at != null; at = at.earlier) {
      lines.add(at.line);
    }
    int omitted = lines.size() - 1 - 2 * HOPS_AT_AN_END;
    if (omitted > 1) {
      List<String> middle = lines.subList(HOPS_AT_AN_END, HOPS_AT_AN_END + omitted);
      middle.clear();
      middle.add("  ... " + omitted + " more hops");
    }
    return earlier == null ? conclusion : String.join("\n", lines.reversed()) + "\n" + conclusion;
  }
}
