package cldb.engine.jit.vector;

import cldb.engine.bytecode.Operand;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.memory.Allocation;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * What a kernel's vector code may count on. Besides, no id or size is above {@link #SMALL_ID}.
 *
 * @param allocations by slot
 * @param starts the allocations whose addresses some registers hold
 * @param images those whose handles some registers hold; their formats stay as they are
 * @param constants by slot, the invariants whose values are known
 * @param localSize empty for a kernel without barriers
 * @param privateSize the bytes of a work-item's private block
 * @param hasAlignedIds whether each group begins at a multiple of the lanes
 */
public record Premises(
    IntFunction<Allocation> allocations,
    Map<Operand, Allocation> starts,
    Map<Operand, Allocation> images,
    Invariants invariants,
    Map<Integer, Long> constants,
    List<Integer> localSize,
    long privateSize,
    boolean hasAlignedIds,
    boolean journals) {
  /** The sum of two is still an int. */
  public static final long SMALL_ID = 1 << 29;

  public boolean hasBarriers() {
    return !localSize.isEmpty();
  }
}
