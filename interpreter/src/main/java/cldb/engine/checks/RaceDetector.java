package cldb.engine.checks;

import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds accesses to shared memory that conflict with an earlier one and are not ordered after it.
 */
final class RaceDetector {
  private static final int LOCAL_FENCE = 1;
  private static final int GLOBAL_AND_IMAGE_FENCES = 2 | 4;
  private static final AccessKind[] KINDS = AccessKind.values();

  /** The shadow of a root buffer, or of the block of local memory. */
  private final class Region {
    final Ordering ordering;
    final AccessHistory[] histories = new AccessHistory[KINDS.length];

    /** For each word, the times that atomic writes to it have published: local, then global. */
    final ShadowArray released = new ShadowArray(memory);

    Region(Ordering ordering) {
      this.ordering = ordering;
      for (AccessKind kind : KINDS) {
        histories[kind.ordinal()] = new AccessHistory(memory, ordering, kind == AccessKind.WRITE);
      }
    }
  }

  /** Where an allocation lies in its region. Memory that cannot race has no region. */
  private record Placement(Allocation allocation, @Nullable Region region, long start) {}

  private final ShadowMemory memory;
  private final AccessSites sites;
  private final Set<CheckKind> kinds;
  private final Coverage coverage;
  private final RaceReports reports;
  private final Ordering local;
  private final Ordering global;
  private final Region localBlock;
  private final Map<Buffer, Region> buffers = new HashMap<>();
  private final ShadowArray lastResumed;
  private @Nullable Placement[] placements = new Placement[0];

  RaceDetector(
      ShadowMemory memory,
      Instrumentation.Layout layout,
      AccessSites sites,
      Set<CheckKind> kinds,
      Coverage coverage) {
    this.coverage = coverage;
    this.memory = memory;
    this.sites = sites;
    this.kinds = kinds;
    reports = new RaceReports(layout.range(), sites);
    local = new Ordering(memory, true, LOCAL_FENCE);
    global = new Ordering(memory, false, GLOBAL_AND_IMAGE_FENCES);
    localBlock = new Region(local);
    lastResumed = new ShadowArray(memory);
  }

  void beginWorkItem(WorkItemContext item) {
    if (!coverage.includes(item)) {
      return;
    }
    local.beginWorkItem(item);
    global.beginWorkItem(item);
    if (item.localLinearId() == 0) {
      lastResumed.set(item, 0, NdRange.MAX_GROUP_SIZE);
    }
  }

  /**
   * A work-item goes on after a barrier. They do so in order, so a lower id means a new barrier.
   */
  void resume(WorkItemContext item, int flags) {
    if (!coverage.includes(item)) {
      return;
    }
    if (item.localLinearId() <= lastResumed.get(0)) {
      local.barrier(item, flags);
      global.barrier(item, flags);
    }
    lastResumed.set(item, 0, item.localLinearId());
  }

  void fence(WorkItemContext item, int flags) {
    if (!coverage.includes(item)) {
      return;
    }
    local.fence(item, flags);
    global.fence(item, flags);
  }

  /** Checks an access and remembers it. {@code unchanged} tells of a write that changes nothing. */
  void access(WorkItemContext item, long pointer, long size, int site, boolean unchanged) {
    Placement placement = coverage.includes(item) ? placementOf(item, pointer) : null;
    Region region = placement == null ? null : placement.region();
    long offset = Pointers.offset(pointer);
    if (placement == null || region == null || !placement.allocation().contains(offset, size)) {
      return;
    }
    AccessSites.AccessSite made = sites.get(site);
    AccessKind kind = made.kind();
    long start = placement.start() + offset;
    int localIndex = item.localLinearId();
    for (AccessKind other : KINDS) {
      long rival =
          kind.conflictsWith(other)
              ? region.histories[other.ordinal()].concurrent(start, size, localIndex)
              : 0;
      if (rival != 0) {
        boolean sameValue = unchanged && other == AccessKind.WRITE;
        CheckKind race = sameValue ? CheckKind.SAME_VALUE_RACE : CheckKind.DATA_RACE;
        if (kinds.contains(race)) {
          reports.raise(
              item, race, placement.allocation(), offset, size, kind, rival, region.ordering);
        }
        break;
      }
    }
    long stamp = Stamps.of(region.ordering.now(), localIndex, site);
    region.histories[kind.ordinal()].add(item, start, size, stamp);
    if (kind.isAtomic()) {
      long word = start / Integer.BYTES;
      synchronize(item, local, region.released, 2 * word, made);
      synchronize(item, global, region.released, 2 * word + 1, made);
    }
  }

  private static void synchronize(
      WorkItemContext item,
      Ordering ordering,
      ShadowArray released,
      long cell,
      AccessSites.AccessSite site) {
    if (site.acquires()) {
      ordering.acquire(item, released.get(cell));
    }
    if (site.kind().writes()) {
      released.raise(item, cell, ordering.release(item));
    }
  }

  private @Nullable Placement placementOf(WorkItemContext item, long pointer) {
    Allocation allocation = item.allocation(pointer);
    if (allocation == null || allocation.isIndirect()) {
      return allocation == null ? null : place(allocation);
    }
    int slot = allocation.slot();
    if (slot >= placements.length) {
      placements = Arrays.copyOf(placements, slot + 1);
    }
    if (placements[slot] == null) {
      placements[slot] = place(allocation);
    }
    return placements[slot];
  }

  private Placement place(Allocation allocation) {
    if (allocation.space() == AddressSpace.LOCAL) {
      return new Placement(allocation, localBlock, allocation.origin());
    }
    Buffer buffer = allocation.buffer();
    if (buffer == null
        || allocation.space() != AddressSpace.GLOBAL
        || allocation.access() == Access.READ_ONLY) {
      return new Placement(allocation, null, 0);
    }
    Region region = buffers.computeIfAbsent(buffer.root(), _ -> new Region(global));
    return new Placement(allocation, region, buffer.offsetInRoot());
  }
}
