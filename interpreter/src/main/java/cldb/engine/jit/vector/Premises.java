package cldb.engine.jit.vector;

import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.memory.Allocation;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel's vector code may count on. Besides, no id or size is above {@link #SMALL_ID}.
 *
 * @param allocations by slot
 * @param starts the allocations whose addresses some registers hold
 * @param arguments those to whose starts some registers point; images keep their formats
 * @param variables what a constant points into
 * @param constants by slot, the invariants whose values are known
 * @param localSize empty for a kernel without barriers
 * @param isUniform whether all groups have that size
 * @param likelyStrides how a parked register's value mostly grows from lane to lane
 * @param privateSize the bytes of a work-item's private block
 * @param hasAlignedIds whether each group begins at a multiple of the lanes
 */
public record Premises(
    IntFunction<Allocation> allocations,
    Map<Operand, Allocation> starts,
    Map<Operand, Allocation> arguments,
    LongFunction<@Nullable Allocation> variables,
    IntFunction<CodePlace> places,
    Invariants invariants,
    Map<Integer, Long> constants,
    List<Integer> localSize,
    boolean isUniform,
    int subGroupSize,
    Function<Register, OptionalInt> likelyStrides,
    long privateSize,
    boolean hasAlignedIds,
    boolean journals) {
  /** The sum of two is still an int. */
  public static final long SMALL_ID = 1 << 29;

  public boolean hasBarriers() {
    return !localSize.isEmpty();
  }

  /** Of a full group, in a kernel with barriers. */
  int items() {
    return localSize.get(0) * localSize.get(1) * localSize.get(2);
  }
}
