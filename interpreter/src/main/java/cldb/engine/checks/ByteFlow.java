package cldb.engine.checks;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;

/** How an operation passes the bytes of its operands on to its result. */
enum ByteFlow {
  /** Each byte stays where it is. */
  KEPT,
  /** Bytes are moved or cleared, in a way that is known before the kernel runs. */
  MOVED,
  /** Each byte comes from the same byte of both operands. */
  MERGED,
  /** Any byte may depend on any other. */
  MIXED;

  static ByteFlow of(Instruction.Compute compute) {
    return switch (compute.opcode()) {
      case F32_TO_BITS, F32_FROM_BITS, F64_TO_BITS, F64_FROM_BITS -> KEPT;
      case SIGN_EXTEND_8, ZERO_EXTEND_8, SIGN_EXTEND_16, ZERO_EXTEND_16 -> MOVED;
      case I32_TO_I64, U32_TO_I64, I64_TO_I32 -> MOVED;
      case SHL_I32, SHR_I32, USHR_I32, SHL_I64, SHR_I64, USHR_I64 ->
          compute.right() instanceof Constant ? MOVED : MIXED;
      case AND_I32, AND_I64 ->
          compute.left() instanceof Constant || compute.right() instanceof Constant
              ? MOVED
              : MERGED;
      case OR_I32, OR_I64, XOR_I32, XOR_I64 -> MERGED;
      default -> MIXED;
    };
  }
}
