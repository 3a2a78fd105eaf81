package cldb.engine.bytecode;

import cldb.engine.fault.CheckKind;
import cldb.engine.schedule.Meeting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instruction set. An instruction reads all its operands before it writes a target. Every
 * memory instruction is checked: outside its allocation a read gives zeros, and a write is lost.
 */
public sealed interface Instruction
    permits Label,
        Statement,
        Instruction.Move,
        Instruction.Undefined,
        Instruction.Compute,
        Instruction.Select,
        Instruction.Invoke,
        Instruction.Query,
        Instruction.PointerAdd,
        Instruction.Load,
        Instruction.Store,
        Instruction.Copy,
        Instruction.Clear,
        Instruction.Atomic,
        Instruction.Guard,
        Instruction.Fence,
        Instruction.Barrier,
        Instruction.Call,
        Instruction.Terminator {

  record Move(Register target, Operand source) implements Instruction {}

  /**
   * Sets a register that the source leaves without a value, as in {@code int x;}.
   *
   * @param value zero, except under chaos
   */
  record Undefined(Register target, String name, Constant value) implements Instruction {}

  /** A unary opcode has its operand on both sides. */
  record Compute(Register target, Opcode opcode, Operand left, Operand right)
      implements Instruction {}

  /** The condition is an I32, and true unless zero. */
  record Select(Register target, Operand condition, Operand ifTrue, Operand ifFalse)
      implements Instruction {}

  /** Calls a Java method. There is no target when the method is void. */
  record Invoke(@Nullable Register target, Operation operation, List<Operand> arguments)
      implements Instruction {}

  /** The dimension is an I32; beyond the range's own, ids are 0 and sizes are 1. */
  record Query(Register target, Geometry geometry, Operand dimension) implements Instruction {}

  /** Gives {@code base + index * scale} bytes. The index is a signed I32 or I64. */
  record PointerAdd(Register target, Operand base, Operand index, long scale)
      implements Instruction {}

  /**
   * Reads neighbouring cells that begin {@code offset} bytes after the pointer, as one access. That
   * place must be a multiple of {@code alignment}.
   */
  record Load(List<Register> targets, Cell cell, Operand pointer, long offset, int alignment)
      implements Instruction {}

  /** The counterpart of {@link Load}. */
  record Store(List<Operand> values, Cell cell, Operand pointer, long offset, int alignment)
      implements Instruction {}

  /** Copies bytes, which may overlap. Both pointers must be multiples of {@code alignment}. */
  record Copy(Operand destination, Operand source, long size, int alignment)
      implements Instruction {}

  /**
   * Fills a whole private variable where it is declared, so that no work-item sees another's
   * leftovers. Unless {@code initialized}, the source gives it no value.
   *
   * @param fill each of its bytes: zero, except under chaos
   */
  record Clear(MemoryVariable variable, boolean initialized, byte fill) implements Instruction {}

  /** Gives the cell's old value. The target's kind, I32 or I64, is the cell's and the operands'. */
  record Atomic(Register target, AtomicOp op, Operand pointer, Operand value, Operand expected)
      implements Instruction {}

  /** Raises a fault when the I32 {@code failed} is not zero. */
  record Guard(Operand failed, CheckKind kind, String message) implements Instruction {}

  /** A memory fence. The flags are an I32 of {@code CLK_*_MEM_FENCE} bits. */
  record Fence(Operand flags) implements Instruction {}

  /** Waits for other work-items. The flags are those of a {@link Fence}. */
  record Barrier(Operand flags, Meeting meeting) implements Instruction {}

  record Call(List<Register> targets, Function callee, List<Operand> arguments)
      implements Instruction {}

  /** Never goes on to the next instruction. */
  sealed interface Terminator extends Instruction {}

  record Jump(Label destination) implements Terminator {}

  /** The condition is an I32, and true unless zero. */
  record Branch(Operand condition, Label ifTrue, Label ifFalse) implements Terminator {}

  /** The value is an I32 or I64, and the keys are bits of that kind. */
  record Switch(Operand value, List<Long> keys, List<Label> destinations, Label otherwise)
      implements Terminator {}

  record Return(List<Operand> values) implements Terminator {}
}
