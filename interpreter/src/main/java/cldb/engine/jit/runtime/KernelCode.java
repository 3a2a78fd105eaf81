package cldb.engine.jit.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A compiled kernel's methods and tables, which all its groups share.
 *
 * @param units the first method of each unit
 * @param sharedCells by kind, how many registers live between the parts of split units
 * @param transfers the most components that a call passes or returns
 * @param parkingSize the bytes for the values that live across barriers
 * @param kept how many values live across barriers once for all work-items
 */
@SuppressWarnings("ArrayRecordComponent")
public record KernelCode(
    Rows[] regions,
    Method[] methods,
    int[] units,
    CodePlace[] places,
    Invariants invariants,
    int[] sharedCells,
    int transfers,
    long parkingSize,
    int kept) {

  /**
   * A region's loops over a row of work-items.
   *
   * @param quick the one that tests its accesses once for the row, and may refuse it
   * @param barrier the place of the barrier that the region follows
   */
  public record Rows(@Nullable Method quick, Method careful, int barrier) {}
}
