package cldb.debugger.motion;

import cldb.debugger.Bookmark;
import cldb.debugger.Way;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Way} that is known so far. It never changes. */
public final class Trail {
  private record Link(Way.Hop hop, @Nullable Link earlier) {}

  private final String value;
  private final @Nullable Link last;

  private Trail(String value, @Nullable Link last) {
    this.value = value;
    this.last = last;
  }

  static Trail of(String value) {
    return new Trail(value, null);
  }

  /** One hop further back. */
  public Trail then(Way.Hop hop) {
    return last != null && last.hop().text().equals(hop.text())
        ? this
        : new Trail(value, new Link(hop, last));
  }

  /** The whole way. */
  public Way endingWith(String conclusion, @Nullable Bookmark end) {
    List<Way.Hop> hops = new ArrayList<>();
    for (Link at = last; at != null; at = at.earlier()) {
      hops.add(at.hop());
    }
    return new Way(value, hops.reversed(), conclusion, end);
  }
}
