package cldb.engine.sharing;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.Footprint;
import cldb.engine.exec.LaunchMemory;
import cldb.engine.jit.CompiledKernel;
import cldb.engine.jit.Hook;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.ByteRanges;
import cldb.engine.memory.Pointers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
  public static final Sharing NONE = new Sharing(new Verdict(), null);

  private final Verdict verdict;
  private final @Nullable LaunchMemory memory;

  private Sharing(Verdict verdict, @Nullable LaunchMemory memory) {
    this.verdict = verdict;
    this.memory = memory;
  }

  /** The hooks' expressions count as part of the kernel. */
  public static Sharing of(BoundLaunch launch, List<Hook> hooks) {
    return new Sharing(Verdicts.of(launch, hooks), launch.memory());
  }

  private Buffer rootIn(int slot) {
    LaunchMemory all = Objects.requireNonNull(memory);
    Allocation allocation = slot >= Pointers.FIRST_BUFFER ? all.find(slot) : all.inSlot(slot);
    return Objects.requireNonNull(Objects.requireNonNull(allocation).buffer()).root();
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

  /** Whether the groups give the same result in any order, so that they need no footprints. */
  public boolean isHarmless() {
    return verdict.isHarmless();
  }

  /** Whether no two work-items can race in a buffer, unless by the scopes of their atomics. */
  public boolean keepsItemsApart() {
    return !verdict.itemsCollide && !verdict.losesPointers;
  }

  /** Whether the launch may read a buffer that has bytes with no value. */
  public boolean mayReadUnwritten() {
    return verdict.losesPointers || verdict.read.stream().anyMatch(slot -> rootIn(slot).isUnset());
  }

  /** Root buffers that the launch reads and never writes. */
  public Set<Buffer> inputs() {
    Set<Buffer> roots = new HashSet<>();
    verdict.inputs.forEach(slot -> roots.add(rootIn(slot)));
    return roots;
  }

  /** The size of the other buffers that it reaches. */
  public long outputBytes() {
    return verdict.outputs.stream().mapToLong(slot -> rootIn(slot).size()).sum();
  }

  /** Whether its atomics may meet bytes with no value, as only the first of them would. */
  public boolean sumsIntoUnwritten() {
    return verdict.sums.stream().anyMatch(slot -> rootIn(slot).unwritten() != null);
  }

  /**
   * Whether groups that have collided must be undone before they run again. If they read nothing
   * that any of them writes, the second run writes the same bytes as the first.
   */
  public boolean needsUndo() {
    return verdict.readsWhatItWrites || verdict.losesPointers;
  }

  /** The allocations whose accesses compiled code must note. */
  public Set<Integer> trackedSlots() {
    return verdict.trackedSlots;
  }

  /** The kernel's code, told what it may take for granted. It must have the hooks of this. */
  public CompiledKernel informing(CompiledKernel code) {
    return memory != null && keepsItemsApart() ? code.withItemsApart() : code;
  }

  /** An empty one, for one of so many threads. */
  public Footprint footprint(int threads) {
    Map<Buffer, Integer> grains = new LinkedHashMap<>();
    verdict.grains.forEach((slot, grain) -> grains.put(rootIn(slot), grain));
    return new Footprint(grains, verdict.losesPointers, threads);
  }
}
