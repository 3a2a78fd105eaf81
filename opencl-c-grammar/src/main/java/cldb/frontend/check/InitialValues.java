package cldb.frontend.check;

import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The stores of one initializer, where a second value for an aggregate replaces all of the first.
 */
final class InitialValues {
  /** The first {@code count} stores are void where they lie between two offsets. */
  private record Erasure(int count, long start, long end) {}

  private final List<Initializer.Element> stores = new ArrayList<>();
  private final Deque<Erasure> erasures = new ArrayDeque<>(0);
  private long furthestOffset = -1;

  void add(long offset, Expr value) {
    stores.add(new Initializer.Element(offset, value));
    furthestOffset = Math.max(furthestOffset, offset);
  }

  void erase(long offset, long size) {
    if (offset <= furthestOffset) {
      erasures.push(new Erasure(stores.size(), offset, offset + size));
    }
  }

  /** Erases in one pass, from the last store to the first. */
  Initializer finish() {
    if (erasures.isEmpty()) {
      return new Initializer(stores);
    }
    NavigableMap<Long, Long> erased = new TreeMap<>();
    List<Initializer.Element> kept = new ArrayList<>();
    for (int i = stores.size() - 1; i >= 0; i--) {
      while (!erasures.isEmpty() && erasures.element().count > i) {
        cover(erased, erasures.pop());
      }
      Initializer.Element store = stores.get(i);
      if (!covers(erased, store.offset(), store.offset() + store.value().type().size())) {
        kept.add(store);
      }
    }
    return new Initializer(List.copyOf(kept.reversed()));
  }

  /** No range lies inside another, so the last to start at or before an offset reaches furthest. */
  private static boolean covers(NavigableMap<Long, Long> ranges, long start, long end) {
    Map.Entry<Long, Long> range = ranges.floorEntry(start);
    return range != null && end <= range.getValue();
  }

  private static void cover(NavigableMap<Long, Long> ranges, Erasure added) {
    if (!covers(ranges, added.start, added.end)) {
      ranges.subMap(added.start, added.end).values().removeIf(end -> end <= added.end);
      ranges.put(added.start, added.end);
    }
  }
}
