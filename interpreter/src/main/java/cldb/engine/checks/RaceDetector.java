package cldb.engine.checks;

import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.frontend.types.AddressSpace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds accesses to shared memory that conflict with an earlier one and are not ordered after it.
 */
final class RaceDetector {
  private static final int LOCAL_FENCE = 1;
  private static final int GLOBAL_AND_IMAGE_FENCES = 2 | 4;
  private static final AccessKind[] KINDS = AccessKind.values();

  /** For each kind, a bit for each that conflicts with it. */
  private static final int[] RIVALS = Stream.of(KINDS).mapToInt(AccessKind::rivals).toArray();

  /** The shadow of a root buffer, or of the block of local memory. */
  private final class Region {
    final Ordering ordering;
    final AccessHistory[] histories = new AccessHistory[KINDS.length];

    /** For each word, the times that atomic writes to it have published: local, then global. */
    final ShadowArray released = new ShadowArray(memory);

    /** A bit for each kind of access that it has ever had. */
    int usedKinds;

    Region(Ordering ordering) {
      this.ordering = ordering;
      for (AccessKind kind : KINDS) {
        histories[kind.ordinal()] = new AccessHistory(memory, ordering, kind == AccessKind.WRITE);
      }
    }
  }

  /** Where an allocation lies in its region. Memory that cannot race has no region. */
  private record Placement(
      Allocation allocation, @Nullable Region region, long start, boolean keepsReads) {}

  private final ShadowMemory memory;
  private final List<Allocation> arguments;
  private final Set<Buffer> inputs;
  private final AccessSites sites;
  private final Set<CheckKind> kinds;
  private final Coverage coverage;
  private final RaceReports reports;
  private final Ordering local;
  private final Ordering global;
  private final Region localBlock;
  private final Map<Buffer, Region> buffers = new HashMap<>();
  private final ShadowArray latestRound;
  private @Nullable Placement[] placements = new Placement[0];
  private boolean hasMetRival;

  RaceDetector(
      ShadowMemory memory,
      Instrumentation.Layout layout,
      AccessSites sites,
      Set<CheckKind> kinds,
      Coverage coverage) {
    this.coverage = coverage;
    this.memory = memory;
    this.arguments = layout.arguments();
    this.inputs = layout.inputs();
    this.sites = sites;
    this.kinds = kinds;
    reports = new RaceReports(layout.range(), sites);
    local = new Ordering(memory, layout.range(), true, LOCAL_FENCE);
    global = new Ordering(memory, layout.range(), false, GLOBAL_AND_IMAGE_FENCES);
    localBlock = new Region(local);
    latestRound = new ShadowArray(memory);
  }

  boolean hasMetRival() {
    return hasMetRival;
  }

  void beginWorkItem(WorkItemContext item) {
    if (!coverage.includes(item)) {
      return;
    }
    local.beginWorkItem(item);
    global.beginWorkItem(item);
    if (item.rounds().opensGroup(item.localLinearId())) {
      latestRound.set(item, 0, 0);
    }
  }

  /** A work-item goes on after a barrier. */
  void resume(WorkItemContext item, int flags) {
    if (coverage.includes(item) && beginsRound(item)) {
      local.barrier(item, flags);
      global.barrier(item, flags);
    }
  }

  /** A lane goes on after a meeting of its sub-group. */
  void resumeLane(WorkItemContext item, int flags) {
    if (!coverage.includes(item)) {
      return;
    }
    if (beginsRound(item)) {
      local.beginRound(item);
      global.beginRound(item);
    }
    local.meet(item, flags);
    global.meet(item, flags);
  }

  private boolean beginsRound(WorkItemContext item) {
    if (latestRound.get(0) == item.rounds().number()) {
      return false;
    }
    latestRound.set(item, 0, item.rounds().number());
    return true;
  }

  void fence(WorkItemContext item, int flags, boolean hasGroupScope) {
    if (!coverage.includes(item)) {
      return;
    }
    local.fence(item, flags, hasGroupScope);
    global.fence(item, flags, hasGroupScope);
  }

  /** Checks an access and remembers it. {@code unchanged} tells of a write that changes nothing. */
  void access(WorkItemContext item, long pointer, long size, int site, boolean unchanged) {
    Placement placement = coverage.includes(item) ? placementOf(item, pointer) : null;
    Region region = placement == null ? null : placement.region();
    long offset = placement == null ? 0 : placement.allocation().offsetOf(pointer);
    if (placement == null || region == null || !placement.allocation().contains(offset, size)) {
      return;
    }
    AccessSites.AccessSite made = sites.get(site);
    AccessKind kind = made.kind();
    long start = placement.start() + offset;
    int localIndex = item.localLinearId();
    // A store of what a buffer holds anyway can, like a read, only be upset by another store.
    boolean isIdle = unchanged && coverage.isLenient() && region.ordering == global;
    int rivals = RIVALS[(isIdle ? AccessKind.READ : kind).ordinal()] & region.usedKinds;
    for (; rivals != 0; rivals &= rivals - 1) {
      AccessKind other = KINDS[Integer.numberOfTrailingZeros(rivals)];
      long horizon = region.ordering.horizon(localIndex, kind == AccessKind.WRITE && other == kind);
      long rival = region.histories[other.ordinal()].concurrent(start, size, localIndex, horizon);
      if (rival != 0) {
        isIdle = false;
        hasMetRival = true;
        boolean sameValue =
            unchanged && other == AccessKind.WRITE && !losesUpdate(region, start, size, localIndex);
        CheckKind race = sameValue ? CheckKind.SAME_VALUE_RACE : CheckKind.DATA_RACE;
        if (kinds.contains(race)) {
          reports.raise(
              item, race, placement.allocation(), offset, size, kind, rival, region.ordering);
        }
        break;
      }
    }
    if (kind.isAtomic() && sites.anyHasGroupScope()) {
      checkScopes(item, placement, region, offset, size, made);
    }
    if (!kind.writes() && !kind.isAtomic() && !placement.keepsReads()) {
      return;
    }
    long stamp = Stamps.of(region.ordering.now(), localIndex, site);
    int kept = (isIdle ? AccessKind.READ : kind).ordinal();
    region.usedKinds |= 1 << kept;
    region.histories[kept].add(item, start, size, stamp);
    // What an atomic publishes matters only to one whose result is used.
    if (kind.isAtomic() && sites.anyAcquires()) {
      long word = start / Integer.BYTES;
      synchronize(item, local, region.released, 2 * word, made);
      synchronize(item, global, region.released, 2 * word + 1, made);
    }
  }

  /** Lanes in lockstep that all run {@code count += 1} read one value, and so write the same. */
  private boolean losesUpdate(Region region, long start, long size, int localIndex) {
    long horizon = region.ordering.fencedHorizon(localIndex);
    for (AccessKind read : List.of(AccessKind.READ, AccessKind.VOLATILE_READ, AccessKind.GUESS)) {
      if (reports.range().schedule().lockstep()
          && region.histories[read.ordinal()].concurrent(start, size, localIndex, horizon) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Between work-groups, two operations are atomic only if both have the device's scope. */
  private void checkScopes(
      WorkItemContext item,
      Placement placement,
      Region region,
      long offset,
      long size,
      AccessSites.AccessSite made) {
    for (AccessKind other : List.of(AccessKind.ATOMIC_WRITE, AccessKind.ATOMIC_READ)) {
      long rival =
          region.histories[other.ordinal()].concurrent(
              placement.start() + offset, size, item.localLinearId(), 0);
      if (rival != 0
          && (other.writes() || made.kind().writes())
          && kinds.contains(CheckKind.DATA_RACE)
          && region.ordering.isFromEarlierGroup(rival)
          && (made.hasGroupScope() || sites.get(Stamps.site(rival)).hasGroupScope())) {
        reports.raise(
            item,
            CheckKind.DATA_RACE,
            placement.allocation(),
            offset,
            size,
            made.kind(),
            rival,
            region.ordering);
        return;
      }
    }
  }

  private static void synchronize(
      WorkItemContext item,
      Ordering ordering,
      ShadowArray released,
      long cell,
      AccessSites.AccessSite site) {
    if (site.acquires()) {
      ordering.acquire(item, released.get(cell), site.hasGroupScope());
    }
    if (site.kind().writes()) {
      released.raise(item, cell, ordering.release(item, site.hasGroupScope()));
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
      return new Placement(allocation, localBlock, allocation.origin(), true);
    }
    Buffer buffer = allocation.buffer();
    if (buffer == null
        || allocation.space() != AddressSpace.GLOBAL
        || inputs.contains(buffer.root())) {
      return new Placement(allocation, null, 0, false);
    }
    Region region = buffers.computeIfAbsent(buffer.root(), _ -> new Region(global));
    return new Placement(allocation, region, buffer.offsetInRoot(), mayChange(allocation, buffer));
  }

  /** Reads of an input are not worth their memory, unless another argument can write to it. */
  private boolean mayChange(Allocation allocation, Buffer buffer) {
    return allocation.access() != Access.READ_ONLY
        || arguments.stream()
            .filter(other -> other.access() != Access.READ_ONLY)
            .map(Allocation::buffer)
            .anyMatch(other -> other != null && other.root() == buffer.root());
  }
}
