package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.builtins.vendor.AssemblyLine;
import cldb.frontend.types.ScalarType;
import java.util.List;
import java.util.function.BinaryOperator;

/** The table of NVIDIA's instructions, with those that move, compare and choose. */
final class PtxInstructions {
  private PtxInstructions() {}

  static void expand(AssemblyStep step) {
    switch (step.opcode) {
      case "mov" -> move(step);
      case "setp" -> setPredicate(step);
      case "shfl" -> PtxLanes.shuffle(step);
      default -> step.set(value(step));
    }
    step.finish();
  }

  private static Scalar value(AssemblyStep step) {
    return switch (step.opcode) {
      case "add", "addc", "sub", "subc" -> PtxArithmetic.add(step);
      case "mul", "mul24" -> PtxArithmetic.multiply(step);
      case "mad", "madc", "mad24", "fma" -> PtxArithmetic.multiplyAdd(step);
      case "dp4a" -> PtxArithmetic.dotOfBytes(step);
      case "sad" -> PtxArithmetic.distance(step);
      case "neg" -> step.get(1, step.type()).negated();
      case "abs" -> step.get(1, step.type()).abs();
      case "min" -> binary(step, Scalar::min);
      case "max" -> binary(step, Scalar::max);
      case "and" -> binary(step, Scalar::and);
      case "or" -> binary(step, Scalar::or);
      case "xor" -> binary(step, Scalar::xor);
      case "not" -> PtxBits.not(step);
      case "lop3" -> PtxBits.lookUp(step);
      case "prmt" -> PtxBits.permute(step);
      case "shl", "shr" -> PtxBits.shift(step);
      case "shf" -> PtxBits.funnelShift(step);
      case "bfe" -> PtxBits.extract(step);
      case "bfi" -> PtxBits.insert(step);
      case "bfind" -> PtxBits.find(step);
      case "popc" -> IntegerRows.countBits(step.get(1, step.integerType(32, 64)), "bitCount");
      case "clz" -> IntegerRows.leadingZeros(step.get(1, step.integerType(32, 64)));
      case "brev" -> PtxBits.reverse(step);
      case "cvt" -> convert(step);
      case "set" -> comparison(step, step.type()).negated().to(step.integerType(32));
      case "selp", "slct" -> select(step);
      case "vote", "activemask" -> PtxLanes.vote(step);
      default -> throw step.line.unsupported();
    };
  }

  private static Scalar binary(AssemblyStep step, BinaryOperator<Scalar> operator) {
    ScalarType type = step.integerType(16, 32, 64);
    return operator.apply(step.get(1, type), step.get(2, type));
  }

  /** Braces take a value apart, or put it together, from its lowest part up. */
  private static void move(AssemblyStep step) {
    ScalarType type = step.type();
    boolean unpacks = step.text(0).startsWith("{");
    String list = step.text(unpacks ? 0 : 1);
    if (!list.startsWith("{")) {
      step.set(step.get(1, type));
      return;
    }
    List<String> parts = AssemblyLine.split(list.substring(1).replaceFirst("}$", ""));
    if (type.isFloating()
        || (parts.size() != 2 && parts.size() != 4)
        || type.size() < parts.size()) {
      throw step.line.mistake("braces hold two or four equal parts of a value");
    }
    ScalarType part = ScalarType.integer((int) type.size() / parts.size(), false);
    Scalar whole = unpacks ? step.get(1, type) : step.call.constant(type, 0);
    for (int i = 0; i < parts.size(); i++) {
      if (unpacks) {
        step.write(parts.get(i), whole.shiftedRight(i * part.bits()).to(part));
      } else {
        whole = whole.or(step.read(parts.get(i), part).to(type).shiftedLeft(i * part.bits()));
      }
    }
    if (!unpacks) {
      step.set(whole);
    }
  }

  private static Scalar convert(AssemblyStep step) {
    Scalar value = step.get(1, step.integerType(8, 16, 32, 64));
    ScalarType to = step.integerType(8, 16, 32, 64);
    return step.takeIf("sat") ? Conversions.saturate(value, to) : value.to(to);
  }

  private static void setPredicate(AssemblyStep step) {
    Scalar holds = comparison(step, step.type()).to(UINT);
    String[] targets = step.text(0).split("\\s*\\|\\s*", 2);
    step.write(targets[0], holds);
    if (targets.length > 1) {
      step.write(targets[1], holds.xor(holds.constant(1)));
    }
  }

  private static Scalar comparison(AssemblyStep step, ScalarType type) {
    Scalar a = step.get(1, type);
    Scalar b = step.get(2, type);
    return switch (step.oneOf("eq", "ne", "lt", "lo", "le", "ls", "gt", "hi", "ge", "hs")) {
      case "eq" -> a.equalTo(b);
      case "ne" -> a.lessThan(b).or(b.lessThan(a));
      case "lt", "lo" -> a.lessThan(b);
      case "le", "ls" -> a.atMost(b);
      case "gt", "hi" -> b.lessThan(a);
      default -> b.atMost(a);
    };
  }

  private static Scalar select(AssemblyStep step) {
    Scalar first;
    if (step.opcode.equals("selp")) {
      first = step.get(3, INT);
    } else {
      Scalar sign = step.get(3, step.type());
      first = sign.constant(0).atMost(sign);
    }
    ScalarType type = step.type();
    return first.choose(step.get(1, type), step.get(2, type));
  }
}
