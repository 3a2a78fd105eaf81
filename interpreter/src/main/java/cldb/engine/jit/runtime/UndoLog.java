package cldb.engine.jit.runtime;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.exec.Atomics;
import cldb.engine.memory.RawMemory;

/** What a batch has overwritten, so that scalar code can start on it afresh if it is given up. */
public final class UndoLog {
  // The parts of an entry.
  public static final int ADDRESS = 0;
  public static final int KIND = 8;
  public static final int DATA = 16;
  public static final int ENTRY_BYTES = 48;

  /** Marks a kind whose low bits say which words were written. Otherwise they count bytes. */
  public static final int SOME_WORDS = 1 << 8;

  /** Marks a kind whose data is what was added to the cell. */
  public static final int SUM = 1 << 9;

  private UndoLog() {}

  static void undo(long frame) {
    for (long end = RawMemory.getLong(frame + VectorFrame.LOG_END);
        end > frame + VectorFrame.LOG;
        end -= ENTRY_BYTES) {
      long entry = end - ENTRY_BYTES;
      undo(RawMemory.getLong(entry + ADDRESS), RawMemory.getInt(entry + KIND), entry + DATA);
    }
  }

  private static void undo(long address, int kind, long data) {
    if ((kind & SUM) != 0) {
      Cell cell = kind - SUM == Long.BYTES ? Cell.I64 : Cell.I32;
      Atomics.update(AtomicOp.SUB, cell, address, cell.read(data), 0);
    } else if ((kind & SOME_WORDS) == 0) {
      RawMemory.copy(data, address, kind);
    } else {
      for (long lane = 0; lane < VectorFrame.LANES; lane++) {
        if ((kind >> lane & 1) != 0) {
          RawMemory.putInt(
              address + lane * Integer.BYTES, RawMemory.getInt(data + lane * Integer.BYTES));
        }
      }
    }
  }
}
