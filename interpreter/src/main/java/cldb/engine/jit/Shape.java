package cldb.engine.jit;

import cldb.engine.exec.BoundLaunch;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What compiled code takes for granted about its launches. Ids, addresses, sizes and scalar
 * arguments are left out, so that a host's launches of one kernel mostly share their code.
 *
 * @param slots for each parameter component that holds a pointer, the slot that it points to, which
 *     only differs for null and for shared buffers; none for an SVM pointer that has no slot
 * @param units for each of those components that points behind its allocation's start, a power of
 *     two that divides the distance
 * @param localSize of a kernel with barriers; other kernels gain too little from knowing it
 * @param isUniform whether all groups have that size
 * @param isNarrow whether all ids and sizes fit in 32 bits
 */
record Shape(
    Variant variant,
    Map<Integer, Integer> slots,
    Map<Integer, Integer> units,
    List<Integer> localSize,
    boolean isUniform,
    boolean isNarrow,
    int subGroupSize) {

  /** The slot of a null pointer. */
  static final int NULL = 0;

  /** A pointer that lies further into its allocation is looked up as the code runs. */
  private static final long MAX_OFFSET = 1L << 32;

  static Shape of(BoundLaunch launch, Variant variant) {
    Map<Integer, Integer> slots = new HashMap<>();
    Map<Integer, Integer> units = new HashMap<>();
    int component = 0;
    for (Variable parameter : launch.launch().kernel().parameters()) {
      Type type = parameter.type();
      if (type instanceof PointerType || type instanceof ImageType || type instanceof StructType) {
        long pointer = launch.parameter(component);
        Allocation argument = launch.memory().at(pointer);
        if (pointer == Pointers.NULL) {
          slots.put(component, NULL);
        } else if (argument != null && !argument.isIndirect()) {
          long offset = argument.offsetOf(pointer);
          if (offset >= 0 && offset <= MAX_OFFSET) {
            slots.put(component, argument.slot());
            if (offset > 0 && type instanceof PointerType inside) {
              int alignment = Math.max(1, inside.pointeeAlignment());
              units.put(component, offset % alignment == 0 ? alignment : 1);
            }
          }
        }
      }
      component += type.components();
    }
    NdRange range = launch.range();
    List<Integer> localSize = new ArrayList<>();
    for (int d = 0; d < 3 && launch.kernel().function().hasBarrier(); d++) {
      localSize.add(range.localSize(d));
    }
    long bits = 0;
    for (int d = 0; d < 3; d++) {
      bits |= range.globalOffset(d) | range.globalSize(d);
    }
    boolean isUniform = !localSize.isEmpty() && range.isUniform();
    return new Shape(
        variant,
        slots,
        units,
        localSize,
        isUniform,
        bits >>> Integer.SIZE == 0,
        range.schedule().subGroupSize());
  }

  /** How many work-items need state of their own at once. */
  int parkedItems() {
    return localSize.isEmpty() ? 1 : localSize.get(0) * localSize.get(1) * localSize.get(2);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Shape that
        && isUniform == that.isUniform
        && isNarrow == that.isNarrow
        && subGroupSize == that.subGroupSize
        && localSize.equals(that.localSize)
        && slots.equals(that.slots)
        && units.equals(that.units)
        && variant.equals(that.variant);
  }

  @Override
  public int hashCode() {
    return localSize.hashCode() * 31 + variant.hashCode();
  }
}
