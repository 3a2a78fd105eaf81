package cldb.engine.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The user's changes, by their settled moment. Each sets values, so repeating one is harmless. */
final class Edits {
  /** Shared by the launches that have had none, and never added to. */
  static final Edits NONE = new Edits();

  private final NavigableMap<Moment, List<Edit>> changes = new TreeMap<>();

  private record Edit(Watchpoint place, Consumer<Player> change) {}

  /** Forgets those of later moments, which belong to a future that is gone. */
  void add(Moment moment, Watchpoint place, Consumer<Player> change) {
    changes.tailMap(moment, false).clear();
    changes.computeIfAbsent(moment, _ -> new ArrayList<>()).add(new Edit(place, change));
  }

  List<Watchpoint> placesAt(Moment moment) {
    return changes.getOrDefault(moment, List.of()).stream().map(Edit::place).toList();
  }

  boolean isEmpty() {
    return changes.isEmpty();
  }

  void applyAt(Moment moment, Player player) {
    if (!changes.isEmpty()) {
      changes.getOrDefault(moment.settled(), List.of()).forEach(edit -> edit.change.accept(player));
    }
  }

  @Nullable Moment firstAfter(Moment moment) {
    return changes.isEmpty() ? null : changes.higherKey(moment.settled());
  }

  boolean anyIn(long group) {
    Moment first = changes.isEmpty() ? null : changes.higherKey(Moment.startOf(group));
    return first != null && first.group() == group;
  }

  /** The places that were changed, by moment. */
  SequencedMap<Moment, List<Watchpoint>> places() {
    var places = new TreeMap<Moment, List<Watchpoint>>();
    changes.forEach(
        (moment, edits) -> places.put(moment, edits.stream().map(Edit::place).toList()));
    return places;
  }

  /** The latest moment, up to one, at which a place that passes was changed. */
  Optional<Moment> latest(Moment until, Predicate<Watchpoint> places) {
    return changes.headMap(until.settled(), true).reversed().entrySet().stream()
        .filter(at -> at.getValue().stream().map(Edit::place).anyMatch(places))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
