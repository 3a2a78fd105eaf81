package cldb.engine.checks;

import cldb.engine.builtins.image.ImageBounds;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Extent;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.schedule.Schedule;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.Type;
import java.util.function.Supplier;

/** Puts a race into words. */
record RaceReports(NdRange range, AccessSites sites) {
  // The lanes that run in lockstep under the profiles for NVIDIA and AMD.
  private static final int WARP = 32;
  private static final int WAVEFRONT = 64;

  /** Raises the fault of an access that races with the earlier one whose stamp is {@code rival}. */
  void raise(
      WorkItemContext item,
      CheckKind race,
      Allocation allocation,
      long offset,
      long size,
      AccessKind kind,
      long rival,
      Ordering ordering) {
    AccessSites.AccessSite earlier = sites.get(Stamps.site(rival));
    long group = item.groupLinearId();
    int localIndex = item.localLinearId();
    Supplier<WorkItemId> other =
        () -> range.workItem(ordering.groupOf(rival, item), Stamps.localIndex(rival));
    boolean betweenGroups = ordering.isFromEarlierGroup(rival);
    item.fault(
        race,
        () ->
            "%s of %s by work-item %s races with the %s%s by work-item %s: %s"
                .formatted(
                    kind,
                    describe(allocation, offset, size),
                    range.workItem(group, localIndex),
                    earlier.kind(),
                    race == CheckKind.SAME_VALUE_RACE ? " of the same value" : "",
                    other.get(),
                    betweenGroups
                        ? "they are in different work-groups"
                            + (sites.anyHasGroupScope()
                                ? ", between which memory_scope_work_group orders nothing"
                                : "")
                        : missingBarrier(allocation)
                            + despiteLockstep(localIndex, Stamps.localIndex(rival))),
        () ->
            new Fault.Related(
                "the earlier "
                    + earlier.kind()
                    + (betweenGroups
                        ? ""
                        : whereItWorks(item, kind, earlier, Stamps.localIndex(rival))),
                earlier.span(),
                other.get(),
                new Fault.Bytes(allocation.pointer() + offset, size)));
  }

  private static String missingBarrier(Allocation allocation) {
    String memory = allocation.space() == AddressSpace.LOCAL ? "LOCAL" : "GLOBAL";
    return "no barrier with CLK_" + memory + "_MEM_FENCE lies between them";
  }

  private String despiteLockstep(int own, int other) {
    Schedule schedule = range.schedule();
    if (!schedule.lockstep()) {
      return "";
    }
    return own / schedule.subGroupSize() == other / schedule.subGroupSize()
        ? ", and lanes in lockstep write at the same time"
        : ", and lockstep holds only within a sub-group of " + schedule.subGroupSize();
  }

  /** Names the profiles whose lockstep would excuse a race within a group. */
  private String whereItWorks(
      WorkItemContext item, AccessKind kind, AccessSites.AccessSite earlier, int other) {
    int own = item.localLinearId();
    // Lanes that store to one place together, or update it together, race there too.
    boolean collide =
        (kind.writes() && earlier.kind().writes()) || earlier.span().equals(item.span());
    if (range.schedule().lockstep() || collide || own / WAVEFRONT != other / WAVEFRONT) {
      return "";
    }
    return "; in lockstep, as with "
        + (own / WARP == other / WARP ? "--like nvidia or " : "")
        + "--like amd, these two would not race";
  }

  private static String pixelAt(Image image, long offset) {
    long z = image.depth() > 1 ? offset / image.slicePitch() : 0;
    long inSlice = offset - z * image.slicePitch();
    long y = image.height() > 1 ? inSlice / image.rowPitch() : 0;
    long x = (inSlice - y * image.rowPitch()) / image.pixelSize();
    return ImageBounds.describe(image, (int) x, (int) y, (int) z);
  }

  /** As in "tile[2][5].x", or by its bytes where the access is not inside one element. */
  private static String describe(Allocation allocation, long offset, long size) {
    Image image = allocation.image();
    if (image != null) {
      return pixelAt(image, offset) + " of image '" + allocation.name() + "'";
    }
    Type element = allocation.type();
    while (element instanceof ArrayType array) {
      element = array.element();
    }
    Extent extent = new Extent(allocation, offset, size);
    return element.size() > 0 && offset % element.size() + size <= element.size()
        ? extent.path()
        : extent.bytes() + " of " + allocation.describe();
  }
}
