package cldb.engine.builtins;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.schedule.Meeting;

/** Barriers and fences. Every scope and order is given the strongest meaning. */
final class SynchronizationRows {
  /** {@code CLK_LOCAL_MEM_FENCE}. */
  static final int LOCAL_FENCE = 1;

  /** {@code CLK_GLOBAL_MEM_FENCE}. */
  static final int GLOBAL_FENCE = 2;

  static final Constant BOTH_FENCES = Constant.of(LOCAL_FENCE | GLOBAL_FENCE);

  private SynchronizationRows() {}

  static void declare(RowLookup table) {
    if (table.row("barrier")) {
      table.addVoid("void(uint)", SynchronizationRows::barrier);
    }
    if (table.row("sub_group_barrier")) {
      table.addVoid("void(uint)", SynchronizationRows::subGroupBarrier);
      table.addVoid("void(uint, uint)", SynchronizationRows::subGroupBarrier);
    }
    if (table.row("work_group_barrier")) {
      table.addVoid("void(uint)", SynchronizationRows::barrier);
      table.addVoid("void(uint, uint)", SynchronizationRows::barrier);
    }
    if (table.row("mem_fence", "read_mem_fence", "write_mem_fence")) {
      table.addVoid("void(uint)", SynchronizationRows::fence);
    }
    if (table.row("atomic_work_item_fence")) {
      table.addVoid("void(uint, uint, uint)", SynchronizationRows::fence);
    }
  }

  private static void barrier(BuiltinCall call) {
    call.code().add(new Instruction.Barrier(call.scalar(0).operand(), Meeting.GROUP));
  }

  private static void subGroupBarrier(BuiltinCall call) {
    call.code().add(new Instruction.Barrier(call.scalar(0).operand(), Meeting.SUB_GROUP));
    Collective.requireAllLanes(call);
  }

  private static void fence(BuiltinCall call) {
    call.code().add(new Instruction.Fence(call.scalar(0).operand()));
  }
}
