package cldb.engine.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The hits of the probes that count. Every pass counts them, so they follow from the moment. */
final class HitCounts {
  private List<Probe> probes = List.of();
  private long[] counts = {};

  List<Probe> probes() {
    return probes;
  }

  /** Tells whether a probe is new, so that counting must begin again at the launch's start. */
  boolean takeOn(List<Probe> searched) {
    List<Probe> wanted = new ArrayList<>(searched);
    wanted.removeIf(probe -> probe.hits() == null);
    if (probes.containsAll(wanted)) {
      return false;
    }
    probes = wanted;
    return true;
  }

  long of(int probe) {
    return counts[probe];
  }

  /** Gives the new count. */
  long count(int probe) {
    return ++counts[probe];
  }

  long[] snapshot() {
    return counts.clone();
  }

  void restore(long[] snapshot) {
    counts = Arrays.copyOf(snapshot, probes.size());
  }
}
