package cldb.engine.jit.vector;

import cldb.engine.bytecode.Cell;

/**
 * What each lane reads or writes at an address that has been tested.
 *
 * @param slot that of the allocation, or {@link #OWN} or {@link #FRAME}
 * @param displacement to be added to the operand {@link #ADDRESS}
 * @param isShared whether other threads can reach the memory
 */
public record MemoryAccess(
    int slot, Cell cell, int size, int displacement, boolean isShared, boolean journals) {
  /** Memory that no other work-item reaches, and that outlasts the batch. */
  static final int OWN = 0;

  /** Memory that needs no undoing: it ends with its batch, or scalar code writes it again. */
  public static final int FRAME = -1;

  /** The operand to go by where it has a stride. */
  public static final int ADDRESS = 0;

  /** Where it has none: an address that all lanes share and may read, and an int for each. */
  public static final int BASE = 1;

  public static final int OFFSET = 2;

  /** For the journal: the address of the pages' states, and what makes an address an offset. */
  public static final int PAGE_STATES = 3;

  public static final int TO_ROOT = 4;
  public static final int FIRST_VALUE = 5;
}
