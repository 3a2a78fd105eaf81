package cldb.engine.sharing;

import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import org.jspecify.annotations.Nullable;

/** What a comparison says: {@code lower} is below {@code upper}, or equal unless it is strict. */
record Bound(Operand lower, Operand upper, boolean isStrict) {
  /** For a test that has come out one way; absent if that sets no bound. */
  static @Nullable Bound of(Instruction.Compute test, boolean holds) {
    Operand left = test.left();
    Operand right = test.right();
    return switch (test.opcode()) {
      case LT_I32, LT_I64, ULT_I32, ULT_I64 ->
          holds ? new Bound(left, right, true) : new Bound(right, left, false);
      case LE_I32, LE_I64, ULE_I32, ULE_I64 ->
          holds ? new Bound(left, right, false) : new Bound(right, left, true);
      case EQ_I32, EQ_I64 -> holds ? new Bound(left, right, false) : null;
      case NE_I32, NE_I64 -> holds ? null : new Bound(left, right, false);
      default -> null;
    };
  }
}
