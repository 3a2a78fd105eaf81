package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.vendor.BitFields;
import cldb.engine.bytecode.Constant;
import cldb.frontend.types.ScalarType;
import java.util.Map;

/** NVIDIA's instructions on bits and bytes. */
final class PtxBits {
  /** For each mode of {@code prmt}, the four selectors that its control's low bits choose from. */
  private static final Map<String, Long> PERMUTATIONS =
      Map.of(
          "f4e", 0x6543_5432_4321_3210L,
          "b4e", 0x0123_7012_6701_5670L,
          "rc8", 0x3333_2222_1111_0000L,
          "ecl", 0x3333_3222_3211_3210L,
          "ecr", 0x3210_2210_1110_0000L,
          "rc16", 0x3232_1010_3232_1010L);

  private PtxBits() {}

  static Scalar not(AssemblyStep step) {
    Scalar value = step.get(1, step.integerType(16, 32, 64));
    return value.xor(value.constant(step.line.name().endsWith("pred") ? 1 : -1));
  }

  /** Any function of three bits is an exclusive or of their products. */
  static Scalar lookUp(AssemblyStep step) {
    ScalarType type = step.integerType(32);
    Scalar terms = step.get(4, UCHAR).to(UINT);
    terms = terms.xor(terms.and(terms.constant(0x55)).shiftedLeft(1));
    terms = terms.xor(terms.and(terms.constant(0x33)).shiftedLeft(2));
    terms = terms.xor(terms.and(terms.constant(0x0f)).shiftedLeft(4));
    Scalar[] inputs = {step.get(3, type), step.get(2, type), step.get(1, type)};
    Scalar result = step.call.constant(type, 0);
    for (int term = 0; term < Byte.SIZE; term++) {
      Scalar product = terms.shiftedRight(term).and(terms.constant(1)).negated().to(type);
      if (!(product.operand() instanceof Constant absent && absent.bits() == 0)) {
        for (int rest = term; rest != 0; rest &= rest - 1) {
          product = product.and(inputs[Integer.numberOfTrailingZeros(rest)]);
        }
        result = result.xor(product);
      }
    }
    return result;
  }

  static Scalar permute(AssemblyStep step) {
    Scalar control = step.get(3, UINT);
    for (Map.Entry<String, Long> mode : PERMUTATIONS.entrySet()) {
      if (step.takeIf(mode.getKey())) {
        control =
            step.call
                .constant(ULONG, mode.getValue())
                .shiftedRight(control.shiftedLeft(4))
                .to(UINT);
      }
    }
    ScalarType type = step.integerType(32);
    return step.get(1, type).invoke(BitFields.class, "permute", step.get(2, type), control);
  }

  /** Unlike C's, these do not mask their count. */
  static Scalar shift(AssemblyStep step) {
    Scalar value = step.get(1, step.integerType(16, 32, 64));
    Scalar count = step.get(2, UINT);
    Scalar last = count.constant(value.type().bits() - 1);
    if (step.opcode.equals("shr") && value.type().isSigned()) {
      return value.shiftedRight(count.min(last));
    }
    Scalar shifted =
        step.opcode.equals("shl") ? value.shiftedLeft(count) : value.shiftedRight(count);
    return count.atMost(last).choose(shifted, value.constant(0));
  }

  static Scalar funnelShift(AssemblyStep step) {
    ScalarType type = step.integerType(32);
    Scalar count = step.get(3, UINT);
    Scalar width = count.constant(Integer.SIZE);
    count =
        step.oneOf("wrap", "clamp").equals("wrap")
            ? count.and(count.constant(31))
            : count.min(width);
    Scalar toRight = step.oneOf("l", "r").equals("r") ? count : width.minus(count);
    return step.get(1, type).invoke(BitFields.class, "funnelRight", step.get(2, type), toRight);
  }

  static Scalar extract(AssemblyStep step) {
    ScalarType type = step.integerType(32, 64);
    return extract(step.get(1, type), control(step, 2), control(step, 3));
  }

  static Scalar extract(Scalar value, Scalar position, Scalar length) {
    Scalar signed = position.constant(value.type().isSigned() ? 1 : 0);
    return value
        .to(LONG)
        .invoke(BitFields.class, "extract", position, length, signed)
        .to(value.type());
  }

  static Scalar insert(AssemblyStep step) {
    ScalarType type = step.integerType(32, 64);
    Scalar base = step.get(2, type).to(LONG);
    return step.get(1, type)
        .to(LONG)
        .invoke(BitFields.class, "insert", base, control(step, 3), control(step, 4))
        .to(type);
  }

  private static Scalar control(AssemblyStep step, int operand) {
    return step.get(operand, UCHAR).to(INT);
  }

  /** The place of the highest bit that is not the sign, or -1. */
  static Scalar find(AssemblyStep step) {
    Scalar value = step.get(1, step.integerType(32, 64));
    int last = value.type().bits() - 1;
    Scalar zeros =
        IntegerRows.leadingZeros(
            value.type().isSigned() ? value.xor(value.shiftedRight(last)) : value);
    Scalar place = zeros.constant(last).minus(zeros);
    return step.takeIf("shiftamt") ? place.topBit().choose(place, zeros) : place;
  }

  static Scalar reverse(AssemblyStep step) {
    Scalar value = step.get(1, step.integerType(32, 64));
    return value.invoke(IntegerRows.boxOf(value), "reverse");
  }
}
