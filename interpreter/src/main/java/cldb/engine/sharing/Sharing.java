package cldb.engine.sharing;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Footprint;
import cldb.engine.jit.Hook;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.NdRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The buffers through which the work-groups of a launch may affect each other. They are "tracked":
 * groups that run side by side must note what they touch there in a {@link Footprint}.
 *
 * <p>A buffer needs no tracking if each write to it {@linkplain Reach#commutesWith commutes} with
 * each access. That holds for inputs, for elements that the ids deal out to the groups, and for
 * sums of atomics whose results nobody uses.
 */
public final class Sharing {
  /** For groups that run in order. */
  public static final Sharing NONE = new Sharing();

  /** Comparing more pairs of accesses to one buffer would take longer than tracking it. */
  private static final long MAX_PAIRS = 1 << 16;

  /** A grain is no wider than the narrowest write, so that neighbours do not seem to collide. */
  private static final int WIDEST_GRAIN = 4;

  /** For each tracked root buffer, the bytes that one bit of a footprint stands for. */
  private final Map<Buffer, Integer> grains = new HashMap<>();

  private final Set<Integer> trackedSlots = new HashSet<>();
  private final Set<Buffer> inputs = new HashSet<>();
  private long outputBytes;
  private boolean sumsIntoUnwritten;
  private boolean losesPointers;
  private boolean readsWhatItWrites;

  private Sharing() {}

  /** The hooks' expressions count as part of the kernel. */
  public static Sharing of(BoundLaunch launch, List<Hook> hooks) {
    Sharing sharing = new Sharing();
    sharing.judge(new Survey(launch, hooks));
    return sharing;
  }

  /** By root buffer, bytes outside which a launch writes nothing; empty if they are not known. */
  public static Optional<Map<Buffer, ByteRanges>> boundsOfWrites(BoundLaunch launch) {
    Survey survey = new Survey(launch, List.of());
    Map<Buffer, ByteRanges> bounds = new HashMap<>();
    survey.reaches.forEach(
        (id, reaches) -> {
          Buffer root = Objects.requireNonNull(survey.allocation(id).buffer()).root();
          ByteRanges.Builder written = new ByteRanges.Builder();
          reaches.stream()
              .filter(Reach::isWrite)
              .forEach(write -> written.add(write.from(), write.to()));
          bounds.merge(root, written.build(), ByteRanges::plus);
        });
    return survey.writesAnywhere ? Optional.empty() : Optional.of(bounds);
  }

  private void judge(Survey survey) {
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
    for (Map.Entry<Buffer, List<Allocation>> root : byRoot.entrySet()) {
      judge(survey, root.getKey(), root.getValue());
    }
  }

  private void judge(Survey survey, Buffer root, List<Allocation> allocations) {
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
        sumsIntoUnwritten |= reach.commutesAs() != null && root.unwritten() != null;
      }
    }
    if (writes.isEmpty() && !survey.writesAnywhere) {
      inputs.add(root);
    } else {
      outputBytes += root.size();
    }
    readsWhatItWrites |= !writes.isEmpty() && writes.size() < all.size();
    boolean isTracked =
        losesPointers
            ? !writes.isEmpty() || (escaped && survey.writesAnywhere)
            : !commute(writes, all, survey.launch.range());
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
    return !survey.hasAtomicsAnywhere && commute(writes, all, survey.launch.range());
  }

  private static boolean commute(List<Reach> writes, List<Reach> all, NdRange range) {
    if ((long) writes.size() * all.size() > MAX_PAIRS) {
      return false;
    }
    for (Reach write : writes) {
      for (Reach other : all) {
        if (!write.commutesWith(other, range)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether the groups give the same result in any order, so that they need no footprints. */
  public boolean isHarmless() {
    return grains.isEmpty() && !losesPointers;
  }

  /** Root buffers that the launch reads and never writes. */
  public Set<Buffer> inputs() {
    return inputs;
  }

  /** The size of the other buffers that it reaches. */
  public long outputBytes() {
    return outputBytes;
  }

  /** Whether its atomics may meet bytes with no value, as only the first of them would. */
  public boolean sumsIntoUnwritten() {
    return sumsIntoUnwritten;
  }

  /**
   * Whether groups that have collided must be undone before they run again. If they read nothing
   * that any of them writes, the second run writes the same bytes as the first.
   */
  public boolean needsUndo() {
    return readsWhatItWrites || losesPointers;
  }

  /** The allocations whose accesses compiled code must note. */
  public Set<Integer> trackedSlots() {
    return trackedSlots;
  }

  /** An empty one, for one of so many threads. */
  public Footprint footprint(int threads) {
    return new Footprint(grains, losesPointers, threads);
  }
}
