package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;

import cldb.frontend.types.ScalarType;

/** NVIDIA's sums and products, with the carry flag that chains them into wider ones. */
final class PtxArithmetic {
  private PtxArithmetic() {}

  static Scalar add(AssemblyStep step) {
    ScalarType type = step.type();
    Scalar a = step.get(1, type);
    Scalar b = step.get(2, type);
    boolean subtracts = step.opcode.startsWith("sub");
    if (type.isFloating()) {
      requireNearest(step);
      return subtracts ? a.minus(b) : a.plus(b);
    }
    if (type == INT && !step.opcode.endsWith("c") && step.takeIf("sat")) {
      Scalar wide = b.to(LONG);
      return Conversions.saturate(a.to(LONG).plus(subtracts ? wide.negated() : wide), INT);
    }
    // The processor subtracts by adding the complement, so its flag is set unless it borrows.
    return subtracts ? sum(step, a, b.xor(b.constant(-1)), 1) : sum(step, a, b, 0);
  }

  static Scalar multiply(AssemblyStep step) {
    ScalarType type = step.type();
    if (type.isFloating()) {
      requireNearest(step);
      return step.get(1, type).times(step.get(2, type));
    }
    return product(step, type);
  }

  static Scalar multiplyAdd(AssemblyStep step) {
    ScalarType type = step.type();
    if (type.isFloating()) {
      requireNearest(step);
      return step.get(1, type).invoke(Math.class, "fma", step.get(2, type), step.get(3, type));
    }
    Scalar product = product(step, type);
    return sum(step, product, step.get(3, product.type()), 0);
  }

  static Scalar distance(AssemblyStep step) {
    ScalarType type = step.integerType(16, 32, 64);
    Scalar a = step.get(1, type);
    Scalar b = step.get(2, type);
    return a.max(b).minus(a.min(b)).plus(step.get(3, type));
  }

  static Scalar dotOfBytes(AssemblyStep step) {
    Scalar b = step.get(2, step.integerType(32));
    Scalar a = step.get(1, step.integerType(32));
    Scalar sum = step.get(3, INT);
    for (int at = 0; at < Integer.SIZE; at += Byte.SIZE) {
      sum = sum.plus(byteOf(a, at).times(byteOf(b, at)));
    }
    return sum;
  }

  private static Scalar byteOf(Scalar word, int at) {
    return word.shiftedRight(at).to(ScalarType.integer(1, word.type().isSigned())).to(INT);
  }

  /** Other roundings and flushing stay among the suffixes, and are refused. */
  private static void requireNearest(AssemblyStep step) {
    step.takeIf("rn");
    if (step.opcode.endsWith("c") || step.opcode.endsWith("24")) {
      throw step.line.unsupported();
    }
  }

  private static Scalar product(AssemblyStep step, ScalarType type) {
    Scalar a = step.get(1, type);
    Scalar b = step.get(2, type);
    String part = step.oneOf("lo", "hi", "wide");
    if (step.opcode.endsWith("24")) {
      Scalar whole = IntegerRows.low24(a).to(LONG).times(IntegerRows.low24(b).to(LONG));
      return whole.shiftedRight(part.equals("hi") ? Short.SIZE : 0).to(type);
    }
    if (!part.equals("wide")) {
      return part.equals("lo") ? a.times(b) : IntegerRows.multiplyHigh(a, b);
    }
    if (type.bits() == Long.SIZE) {
      throw step.line.unsupported();
    }
    ScalarType wide = ScalarType.integer(2 * type.size(), type.isSigned());
    return a.to(wide).times(b.to(wide));
  }

  /** Adds the carry flag for an opcode that ends in c, and else {@code more}. */
  private static Scalar sum(AssemblyStep step, Scalar left, Scalar right, int more) {
    Scalar a = left.asUnsigned();
    Scalar partial = a.plus(right.asUnsigned());
    Scalar in = step.opcode.endsWith("c") ? step.carry().to(a.type()) : a.constant(more);
    Scalar sum = partial.plus(in);
    if (step.takeIf("cc")) {
      step.setCarry(partial.lessThan(a).or(sum.lessThan(partial)));
    }
    return sum.to(left.type());
  }
}
