package cldb.engine.exec;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.memory.RawMemory;

/** Atomic updates of cells that other threads may share. */
public final class Atomics {
  private Atomics() {}

  /** Gives the old bits. */
  public static long update(AtomicOp op, Cell cell, long address, long value, long expected) {
    if (address % cell.size() != 0) {
      // A locked access across cache lines may be fatal.
      return updateMisaligned(op, cell, address, value, expected);
    }
    boolean wide = cell == Cell.I64;
    while (true) {
      long old = wide ? RawMemory.getLongVolatile(address) : RawMemory.getIntVolatile(address);
      long next = op.apply(old, value, expected);
      if (next == old
          || (wide
              ? RawMemory.compareAndSetLong(address, old, next)
              : RawMemory.compareAndSetInt(address, (int) old, (int) next))) {
        return old;
      }
    }
  }

  private static synchronized long updateMisaligned(
      AtomicOp op, Cell cell, long address, long value, long expected) {
    long old = cell.read(address);
    cell.write(address, op.apply(old, value, expected));
    return old;
  }
}
