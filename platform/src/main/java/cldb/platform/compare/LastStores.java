package cldb.platform.compare;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.fault.Spots;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Event;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Search;
import cldb.engine.replay.Watchpoint;
import cldb.engine.replay.WorkItemView;
import cldb.frontend.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds who last wrote some bytes, by running a launch with a watchpoint on each place. */
final class LastStores {
  /** Bytes of what the parameter at this index has. SVM allocations follow the parameters. */
  record Place(int parameter, long offset, long size) {}

  /** A work-item and where it wrote. */
  record Store(WorkItemId workItem, Span span) {}

  private LastStores() {}

  /** Runs a launch that still has its inputs. A place that nobody writes is not in the result. */
  static Map<Place, Store> last(Launch launch, List<Place> places) {
    List<Watchpoint> watchpoints = places.stream().map(p -> watch(launch, p)).distinct().toList();
    var latest = new HashMap<Watchpoint, Store>();
    try (var execution = new Execution(launch, Settings.defaults().without(Spots.KINDS), _ -> {})) {
      var search =
          new Search(
              event -> {
                if (event instanceof Event.Accessed(Watchpoint watchpoint, _)) {
                  WorkItemView writer = execution.workItem();
                  latest.put(watchpoint, new Store(writer.id(), writer.frames().getFirst().span()));
                }
                return false;
              });
      execution.forward(search.watchpoints(watchpoints).silent());
    }
    var stores = new HashMap<Place, Store>();
    for (Place place : places) {
      Store store = latest.get(watch(launch, place));
      if (store != null) {
        stores.put(place, store);
      }
    }
    return stores;
  }

  private static Watchpoint watch(Launch launch, Place place) {
    int beyond = place.parameter() - launch.arguments().size();
    long start =
        beyond < 0 ? launch.pointer(place.parameter()) : launch.svm().get(beyond).address();
    return new Watchpoint.OnMemory(
        Pointers.add(start, place.offset()),
        place.size(),
        launch.range().workItem(0, 0),
        false,
        true);
  }
}
