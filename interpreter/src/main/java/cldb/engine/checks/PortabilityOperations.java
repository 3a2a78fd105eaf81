package cldb.engine.checks;

import cldb.engine.builtins.image.Sampler;
import cldb.engine.bytecode.WorkItemContext;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.OpenRanges;
import cldb.engine.memory.Allocation;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the code of the portability check calls. Enums come as their ordinals. */
public final class PortabilityOperations {
  private static final List<ScalarType> TYPES = List.of(ScalarType.values());
  private static final int SPARE_BITS = Integer.SIZE - 24;

  private PortabilityOperations() {}

  public static void conversion(WorkItemContext item, float value, int type) {
    if (!OpenRanges.fits(value, TYPES.get(type))) {
      item.fault(CheckKind.PORTABILITY, () -> OpenRanges.misfit(value, TYPES.get(type)));
    }
  }

  public static void conversion(WorkItemContext item, double value, int type) {
    if (!OpenRanges.fits(value, TYPES.get(type))) {
      item.fault(CheckKind.PORTABILITY, () -> OpenRanges.misfit(value, TYPES.get(type)));
    }
  }

  public static void factor(WorkItemContext item, int value, int signed) {
    int low = signed != 0 ? value << SPARE_BITS >> SPARE_BITS : value << SPARE_BITS >>> SPARE_BITS;
    if (low != value) {
      long shown = signed != 0 ? value : Integer.toUnsignedLong(value);
      item.fault(
          CheckKind.PORTABILITY,
          () ->
              "the factor "
                  + shown
                  + " does not fit in 24 bits, so the product is up to the device");
    }
  }

  public static void sampler(WorkItemContext item, int bits, int integerPlace, int integerPixels) {
    String misfit = misfit(Sampler.of(bits), integerPlace != 0, integerPixels != 0);
    if (misfit != null) {
      item.fault(CheckKind.PORTABILITY, () -> misfit + ", so the result is up to the device");
    }
  }

  private static @Nullable String misfit(
      Sampler sampler, boolean integerPlace, boolean integerPixels) {
    if (sampler.filter() == Sampler.Filter.LINEAR && (integerPlace || integerPixels)) {
      return "the sampler has CLK_FILTER_LINEAR, but the "
          + (integerPixels ? "pixels" : "coordinates")
          + " are integers";
    }
    if (sampler.normalized()) {
      return integerPlace
          ? "the sampler has CLK_NORMALIZED_COORDS_TRUE, but the coordinates are integers"
          : null;
    }
    return sampler.addressing().compareTo(Sampler.Addressing.REPEAT) >= 0
        ? "the sampler has CLK_ADDRESS_" + sampler.addressing() + ", but no normalized coordinates"
        : null;
  }

  /**
   * A loop waits for this memory. One work-item of each group may wait for another group: devices
   * do not promise to run both, but they do.
   */
  public static void spin(WorkItemContext item, long pointer) {
    Allocation memory = item.allocation(pointer);
    if (memory != null
        && (memory.space() == AddressSpace.LOCAL
            || (memory.space() == AddressSpace.GLOBAL && item.localLinearId() != 0))) {
      item.fault(
          CheckKind.PORTABILITY,
          () ->
              "this loop waits for another work-item, which a device need not run meanwhile; where"
                  + " both are in one warp, it may hang");
    }
  }

  /** The bytes of what a pointer points into. */
  public static long size(WorkItemContext item, long pointer) {
    Allocation memory = item.allocation(pointer);
    return memory == null ? 0 : memory.size();
  }

  /** The launch's first work-item speaks for all. */
  public static void limit(WorkItemContext item, int which, long size) {
    if (item.localLinearId() == 0 && item.groupLinearId() == 0) {
      CommonLimits limit = CommonLimits.values()[which];
      if (size > limit.limit) {
        item.fault(CheckKind.PORTABILITY, () -> limit.excess(size));
      }
    }
  }
}
