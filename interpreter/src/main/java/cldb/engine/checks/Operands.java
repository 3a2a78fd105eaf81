package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;

/** The places that memory instructions touch, as arguments for the checks' operations. */
final class Operands {
  private Operands() {}

  static Operand moved(CodeBuilder code, Operand pointer, long bytes) {
    return bytes == 0 ? pointer : code.pointerAdd(pointer, Constant.of(bytes), 1);
  }

  static long size(Instruction.Atomic atomic) {
    return atomic.target().kind() == Kind.I64 ? Long.BYTES : Integer.BYTES;
  }

  /** Whether a compare-and-exchange is about to find what it expects. */
  static Operand succeeds(CodeBuilder code, Instruction.Atomic atomic) {
    return holds(code, atomic.pointer(), (int) size(atomic), atomic.expected());
  }

  /** Whether a cell of memory holds this value. */
  static Operand holds(CodeBuilder code, Operand pointer, int size, Operand value) {
    return code.invoke(
        RaceOperations.class, "holds", pointer, Constant.of(size), bits(code, value));
  }

  private static Operand bits(CodeBuilder code, Operand value) {
    return switch (value.kind()) {
      case I32 -> code.compute(Opcode.I32_TO_I64, value);
      case I64 -> value;
      case F32 -> bits(code, code.compute(Opcode.F32_TO_BITS, value));
      case F64 -> code.compute(Opcode.F64_TO_BITS, value);
    };
  }
}
