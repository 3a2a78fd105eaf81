package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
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
}
