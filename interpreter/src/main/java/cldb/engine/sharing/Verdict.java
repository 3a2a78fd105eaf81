package cldb.engine.sharing;

import cldb.engine.exec.Footprint;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a {@link Survey} says of a launch's root buffers. It knows each by the slot of an allocation
 * in it, and so holds for other launches with the same {@linkplain Verdicts premises}.
 */
final class Verdict {
  /** Comparing more pairs of accesses to one buffer would take longer than tracking it. */
  private static final long MAX_PAIRS = 1 << 16;

  /** A grain is no wider than the narrowest write, so that neighbours do not seem to collide. */
  private static final int WIDEST_GRAIN = 4;

  /** For each tracked buffer, the bytes that one bit of a footprint stands for. */
  final Map<Integer, Integer> grains = new HashMap<>();

  /** Of all allocations in those. */
  final Set<Integer> trackedSlots = new HashSet<>();

  final List<Integer> inputs = new ArrayList<>();
  final List<Integer> outputs = new ArrayList<>();

  /** The buffers that get atomics which commute. */
  final Set<Integer> sums = new HashSet<>();

  /** The buffers that are read through pointers which are followed. */
  final Set<Integer> read = new HashSet<>();

  /** Whether two work-items may come to one byte that either writes, but for such sums. */
  boolean itemsCollide;

  final boolean losesPointers;
  boolean readsWhatItWrites;

  /** For groups that run in order. */
  Verdict() {
    losesPointers = false;
  }

  Verdict(Survey survey) {
    losesPointers = survey.readsAnywhere || survey.writesAnywhere;
    Set<Integer> ids = new HashSet<>(survey.reaches.keySet());
    ids.addAll(survey.escaped);
    Map<Buffer, List<Allocation>> byRoot = new HashMap<>();
    for (int id : ids) {
      Allocation allocation = survey.allocation(id);
      Buffer buffer = allocation.buffer();
      if (buffer != null) {
        byRoot.putIfAbsent(buffer.root(), new ArrayList<>());
        byRoot.get(buffer.root()).add(allocation);
      }
    }
    for (List<Allocation> allocations : byRoot.values()) {
      judge(survey, allocations);
    }
  }

  private void judge(Survey survey, List<Allocation> allocations) {
    int root = allocations.getFirst().slot();
    List<Reach> all = new ArrayList<>();
    boolean escaped = false;
    for (Allocation allocation : allocations) {
      all.addAll(survey.reaches.getOrDefault(allocation.id(), List.of()));
      escaped |= survey.escaped.contains(allocation.id());
    }
    List<Reach> writes = new ArrayList<>();
    for (Reach reach : all) {
      if (reach.isWrite()) {
        writes.add(reach);
        if (reach.commutesAs() != null) {
          sums.add(root);
        }
      }
    }
    if (writes.isEmpty() && !survey.writesAnywhere) {
      inputs.add(root);
    } else {
      outputs.add(root);
    }
    readsWhatItWrites |= !writes.isEmpty() && writes.size() < all.size();
    if (writes.size() < all.size()) {
      read.add(root);
    }
    boolean isTracked =
        losesPointers
            ? !writes.isEmpty() || (escaped && survey.writesAnywhere)
            : !commute(writes, all, survey.launch.range(), false);
    itemsCollide = itemsCollide || isTracked || !commute(writes, all, survey.launch.range(), true);
    if (isTracked && losesPointers && !escaped && areLeftToAtomics(survey, writes, all)) {
      grains.put(root, Footprint.LEFT_TO_ATOMICS);
    } else if (isTracked) {
      long sizes = escaped && survey.writesAnywhere ? 1 : WIDEST_GRAIN;
      for (Allocation allocation : allocations) {
        trackedSlots.add(allocation.slot());
      }
      for (Reach write : writes) {
        sizes |= write.size();
      }
      grains.put(root, (int) Long.lowestOneBit(sizes));
    }
  }

  /** Whether all that can disturb a buffer is a plain access through a pointer that was lost. */
  private static boolean areLeftToAtomics(Survey survey, List<Reach> writes, List<Reach> all) {
    for (Reach reach : all) {
      if (reach.commutesAs() == null) {
        return false;
      }
    }
    return !survey.hasAtomicsAnywhere && commute(writes, all, survey.launch.range(), false);
  }

  private static boolean commute(
      List<Reach> writes, List<Reach> all, NdRange range, boolean betweenItems) {
    if ((long) writes.size() * all.size() > MAX_PAIRS) {
      return false;
    }
    for (Reach write : writes) {
      for (Reach other : all) {
        if (!write.commutesWith(other, range, betweenItems)) {
          return false;
        }
      }
    }
    return true;
  }

  boolean isHarmless() {
    return grains.isEmpty() && !losesPointers;
  }
}
