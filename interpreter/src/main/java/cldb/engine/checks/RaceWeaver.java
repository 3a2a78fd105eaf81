package cldb.engine.checks;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells the {@link RaceDetector} of each access that may be to shared memory, and of each fence.
 */
record RaceWeaver(CodeBuilder code, AccessSites sites, boolean isEntry) implements Weaver {
  private static final Constant CHANGED = Constant.of(0);

  @Override
  public void enter() {
    if (isEntry) {
      code.perform(RaceOperations.class, "begin");
    }
  }

  @Override
  public Instruction before(Instruction instruction) {
    switch (instruction) {
      case Instruction.Load load when mayBeShared() -> {
        AccessKind kind =
            Sites.readsVolatile(code.site()) ? AccessKind.VOLATILE_READ : AccessKind.READ;
        long size = (long) load.cell().size() * load.targets().size();
        access(kind, Operands.moved(code, load.pointer(), load.offset()), size, CHANGED);
      }
      case Instruction.Store store when mayBeShared() -> {
        long size = (long) store.cell().size() * store.values().size();
        Operand pointer = Operands.moved(code, store.pointer(), store.offset());
        access(AccessKind.WRITE, pointer, size, unchanged(store, pointer));
      }
      case Instruction.Copy(Operand to, Operand from, long size, int _) -> {
        access(AccessKind.READ, from, size, CHANGED);
        Operand same = code.invoke(RaceOperations.class, "sameBytes", to, from, Constant.of(size));
        access(AccessKind.WRITE, to, size, same);
      }
      case Instruction.Atomic atomic -> {
        AccessKind kind =
            atomic.op() == AtomicOp.LOAD ? AccessKind.ATOMIC_READ : AccessKind.ATOMIC_WRITE;
        access(kind, atomic.pointer(), Operands.size(atomic), CHANGED);
      }
      case Instruction.Invoke call when new PixelAccess(call).isWrite() -> {
        List<Operand> arguments = new ArrayList<>(call.arguments());
        arguments.add(site(AccessKind.WRITE));
        code.perform(RaceOperations.class, "writePixel", arguments.toArray(new Operand[0]));
      }
      case Instruction.Fence fence -> code.perform(RaceOperations.class, "fence", fence.flags());
      default -> {}
    }
    return instruction;
  }

  @Override
  public void after(Instruction instruction, int index) {
    if (instruction instanceof Instruction.Barrier barrier) {
      code.perform(RaceOperations.class, "resume", barrier.flags());
    }
  }

  private boolean mayBeShared() {
    AddressSpace space = Sites.space(code.site());
    return space != AddressSpace.PRIVATE && space != AddressSpace.CONSTANT;
  }

  private void access(AccessKind kind, Operand pointer, long size, Operand unchanged) {
    code.perform(RaceOperations.class, "access", pointer, Constant.of(size), site(kind), unchanged);
  }

  private Constant site(AccessKind kind) {
    return Constant.of(sites.add(kind, code.site().span()));
  }

  /** Whether memory already holds what the store writes. */
  private Operand unchanged(Instruction.Store store, Operand start) {
    int size = store.cell().size();
    Operand all = Constant.of(1);
    for (int lane = 0; lane < store.values().size(); lane++) {
      Operand pointer = Operands.moved(code, start, (long) lane * size);
      Operand bits = bits(store.values().get(lane));
      Operand holds = code.invoke(RaceOperations.class, "holds", pointer, Constant.of(size), bits);
      all = lane == 0 ? holds : code.compute(Opcode.AND_I32, all, holds);
    }
    return all;
  }

  private Operand bits(Operand value) {
    return switch (value.kind()) {
      case I32 -> code.compute(Opcode.I32_TO_I64, value);
      case I64 -> value;
      case F32 -> bits(code.compute(Opcode.F32_TO_BITS, value));
      case F64 -> code.compute(Opcode.F64_TO_BITS, value);
    };
  }
}
