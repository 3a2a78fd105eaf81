package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.frontend.types.ScalarType;
import java.util.List;

/** Clang's {@code __builtin_add_overflow} and its kin, which work in 128 bits. */
final class OverflowRows {
  private static final List<ScalarType> OPERANDS = List.of(INT, UINT, LONG, ULONG);

  private OverflowRows() {}

  static void declare(RowLookup table, String prefix) {
    for (String operation : List.of("add", "sub", "mul")) {
      if (table.prefixedRow(prefix, operation + "_overflow")) {
        for (ScalarType left : OPERANDS) {
          for (ScalarType right : OPERANDS) {
            for (ScalarType result : Gentypes.INTEGER.elements()) {
              add(table, operation, left, right, result);
            }
          }
        }
      }
      for (ScalarType type : OPERANDS) {
        String stem = (type.isSigned() ? "s" : "u") + operation;
        if (type.size() == Integer.BYTES
            ? table.prefixedRow(prefix, stem + "_overflow")
            : table.prefixedRow(prefix, stem + "l_overflow", stem + "ll_overflow")) {
          add(table, operation, type, type, type);
        }
      }
    }
  }

  private static void add(
      RowLookup table, String operation, ScalarType left, ScalarType right, ScalarType result) {
    table.addComponentwise(
        "bool(" + left + ", " + right + ", " + result + "*)",
        in -> overflows(operation, in.call(), result));
  }

  private static Scalar overflows(String operation, BuiltinCall call, ScalarType type) {
    Scalar a = call.scalar(0).to(ULONG);
    Scalar b = call.scalar(1).to(ULONG);
    Scalar highA = extension(call.scalar(0));
    Scalar highB = extension(call.scalar(1));
    Scalar low =
        switch (operation) {
          case "add" -> a.plus(b);
          case "sub" -> a.minus(b);
          default -> a.times(b);
        };
    Scalar high =
        switch (operation) {
          case "add" -> highA.plus(highB).plus(low.lessThan(a).to(ULONG));
          case "sub" -> highA.minus(highB).minus(a.lessThan(b).to(ULONG));
          default -> IntegerRows.multiplyHigh(a, b).plus(highA.times(b)).plus(highB.times(a));
        };
    Scalar result = low.to(type);
    Scalar lost = result.to(ULONG).xor(low).or(extension(result).xor(high)).to(BOOL);
    PointerAccesses.store(call.scalar(2), List.of(result), type.alignment());
    return lost;
  }

  /** The upper 64 of a number's 128 bits. */
  private static Scalar extension(Scalar x) {
    return x.type().isSigned()
        ? x.to(LONG).shiftedRight(Long.SIZE - 1).to(ULONG)
        : x.to(ULONG).constant(0);
  }
}
