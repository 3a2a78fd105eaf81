package cldb.engine.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The user's changes, by their settled moment. Each sets values, so repeating one is harmless. */
final class Edits {
  private final NavigableMap<Moment, List<Runnable>> changes = new TreeMap<>();

  /** Forgets those of later moments, which belong to a future that is gone. */
  void add(Moment moment, Runnable change) {
    changes.tailMap(moment, false).clear();
    changes.computeIfAbsent(moment, _ -> new ArrayList<>()).add(change);
  }

  void applyAt(Moment moment) {
    if (!changes.isEmpty()) {
      changes.getOrDefault(moment.settled(), List.of()).forEach(Runnable::run);
    }
  }

  @Nullable Moment firstAfter(Moment moment) {
    return changes.isEmpty() ? null : changes.higherKey(moment.settled());
  }

  boolean anyIn(long group) {
    Moment first = changes.isEmpty() ? null : changes.higherKey(Moment.startOf(group));
    return first != null && first.group() == group;
  }
}
