package cldb.engine.jit;

/**
 * A compiled kernel's methods and tables, which all its groups share.
 *
 * @param units the first method of each unit
 * @param sharedCells by kind, how many registers live between the parts of split units
 * @param transfers the most lanes that a call passes or returns
 * @param parkingSize the bytes for the values that live across barriers
 */
@SuppressWarnings("ArrayRecordComponent")
record Code(
    Region[] regions,
    Method[] methods,
    int[] units,
    Place[] places,
    Invariants invariants,
    int[] sharedCells,
    int transfers,
    long parkingSize) {

  /** A {@link RowLoop}, and the place of the barrier that it follows. */
  record Region(Method row, int barrier) {}
}
