package cldb.engine.exec;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.FaultCount;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Counts one thread's faults by kind and place, and keeps the first of each. */
public final class FaultTally {
  private final Map<Place, Entry> entries = new LinkedHashMap<>();

  private record Place(CheckKind kind, SourceFile file, int offset) {}

  private static final class Entry {
    final Fault first;
    final long group;
    long count;

    Entry(Fault first, long group) {
      this.first = first;
      this.group = group;
    }
  }

  public void add(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    Span span = item.span();
    Place place = new Place(kind, span.file(), span.start());
    entries.computeIfAbsent(place, _ -> new Entry(fault.get(), item.groupLinearId())).count++;
  }

  /** Takes in the faults of other work-groups. */
  public void addAll(FaultTally other) {
    other.entries.forEach(
        (place, theirs) -> {
          Entry ours = entries.get(place);
          if (ours == null || theirs.group < ours.group) {
            theirs.count += ours == null ? 0 : ours.count;
            entries.remove(place);
            entries.put(place, theirs);
          } else {
            ours.count += theirs.count;
          }
        });
  }

  /** In the order of their first faults. */
  public List<FaultCount> counts() {
    if (entries.isEmpty()) {
      return List.of();
    }
    List<Entry> ordered = new ArrayList<>(entries.values());
    ordered.sort(Comparator.comparingLong(entry -> entry.group));
    return ordered.stream().map(entry -> new FaultCount(entry.first, entry.count)).toList();
  }
}
