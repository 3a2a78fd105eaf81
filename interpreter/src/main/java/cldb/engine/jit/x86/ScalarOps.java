package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.CMOVNE;
import static cldb.engine.jit.x86.Mnemonic.DIV;
import static cldb.engine.jit.x86.Mnemonic.IDIV;
import static cldb.engine.jit.x86.Mnemonic.IMUL;
import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.MOVSXD;
import static cldb.engine.jit.x86.Mnemonic.MOVSX_BYTE;
import static cldb.engine.jit.x86.Mnemonic.MOVSX_SHORT;
import static cldb.engine.jit.x86.Mnemonic.SAR;
import static cldb.engine.jit.x86.Mnemonic.SETCC;
import static cldb.engine.jit.x86.Mnemonic.SHL;
import static cldb.engine.jit.x86.Mnemonic.SHR;
import static cldb.engine.jit.x86.Mnemonic.SUB;

import cldb.engine.bytecode.Opcode;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import java.util.Map;
import java.util.Objects;

/** Writes the integers that have a stride, of which only the first lane is computed. */
final class ScalarOps {
  private static final Map<String, ConditionCode> COMPARISONS =
      Map.of(
          "EQ",
          ConditionCode.EQUAL,
          "NE",
          ConditionCode.NOT_EQUAL,
          "LT",
          ConditionCode.LESS,
          "LE",
          ConditionCode.NOT_GREATER,
          "ULT",
          ConditionCode.BELOW,
          "ULE",
          ConditionCode.NOT_ABOVE);

  private final MachineCode code;
  private final Values values;

  ScalarOps(MachineCode code, Values values) {
    this.code = code;
    this.values = values;
  }

  static boolean canWrite(Node node) {
    for (Node operand : node.in) {
      if (!operand.isInteger()) {
        return false;
      }
    }
    return Values.isScalar(node);
  }

  MachineOperand write(Node node) {
    return switch (node.type) {
      case INPUT -> code.load(MOV, node.isLong(), Address.inFrame((int) node.bits));
      case LANE -> new Immediate(0);
      case FIRST_LANE -> in(node, 0);
      case SELECT -> choose(in(node, 0), in(node, 1), in(node, 2));
      case MIN -> extreme(ConditionCode.LESS, in(node, 0), in(node, 1));
      case MAX -> extreme(ConditionCode.GREATER, in(node, 0), in(node, 1));
      case UNSIGNED_MIN -> extreme(ConditionCode.BELOW, in(node, 0), in(node, 1));
      case UNSIGNED_MAX -> extreme(ConditionCode.ABOVE, in(node, 0), in(node, 1));
      case ABS ->
          extreme(
              ConditionCode.GREATER,
              in(node, 0),
              code.scalar(SUB, false, new Immediate(0), in(node, 0)));
      default ->
          node.in.size() == 1
              ? convert(node, in(node, 0))
              : compute(node, in(node, 0), in(node, 1));
    };
  }

  private MachineOperand in(Node node, int index) {
    return values.scalar(node.in(index));
  }

  private MachineOperand compute(Node node, MachineOperand a, MachineOperand b) {
    boolean isWide = node.in(0).isLong();
    ConditionCode condition = COMPARISONS.get(node.family());
    if (condition != null) {
      return truth(condition, isWide, a, b);
    }
    if (node.family().equals("ADD") && (isZero(a) || isZero(b))) {
      return isZero(a) ? b : a;
    }
    if (a instanceof Immediate left && b instanceof Immediate right) {
      return new Immediate(Objects.requireNonNull(node.opcode).apply(left.value(), right.value()));
    }
    if (node.family().equals("MUL")
        && b instanceof Immediate factor
        && Long.bitCount(factor.value()) == 1) {
      return code.scalar(SHL, isWide, a, Long.numberOfTrailingZeros(factor.value()));
    }
    Mnemonic mnemonic =
        switch (node.family()) {
          case "MUL" -> IMUL;
          case "DIV" -> IDIV;
          case "UDIV" -> DIV;
          case "SHR" -> SAR;
          case "USHR" -> SHR;
          default -> Mnemonic.valueOf(node.family());
        };
    return code.scalar(mnemonic, isWide, a, b);
  }

  private static boolean isZero(MachineOperand operand) {
    return operand instanceof Immediate constant && constant.value() == 0;
  }

  private MachineOperand convert(Node node, MachineOperand a) {
    Opcode opcode = Objects.requireNonNull(node.opcode);
    if (node.isWidened() && node.stride != 0) {
      requireNoWrap(node.in(0), opcode == Opcode.I32_TO_I64);
    }
    if (a instanceof Immediate constant) {
      return new Immediate(opcode.apply(constant.value(), 0));
    }
    return switch (opcode) {
      case SIGN_EXTEND_8 -> code.load(MOVSX_BYTE, false, a);
      case SIGN_EXTEND_16 -> code.load(MOVSX_SHORT, false, a);
      case I32_TO_I64 -> code.load(MOVSXD, true, a);
      case U32_TO_I64 -> code.load(MOV, false, a);
      case I64_TO_I32 -> a;
      default -> throw new IllegalArgumentException(opcode.name());
    };
  }

  /**
   * An int keeps its stride as a long only if it does not wrap between the first lane and the last.
   */
  private void requireNoWrap(Node value, boolean isSigned) {
    long span = value.stride * (VectorFrame.LANES - 1);
    long least = isSigned ? Integer.MIN_VALUE : 0;
    long greatest = isSigned ? Integer.MAX_VALUE : 0xFFFF_FFFFL;
    if (isSigned && (span > 0 ? value.max + span <= greatest : value.min + span >= least)) {
      return;
    }
    ConditionCode wraps =
        span > 0
            ? (isSigned ? ConditionCode.GREATER : ConditionCode.ABOVE)
            : (isSigned ? ConditionCode.LESS : ConditionCode.BELOW);
    code.branch(
        wraps, values.scalar(value), (int) ((span > 0 ? greatest : least) - span), code.giveUp);
  }

  private Virtual truth(
      ConditionCode condition, boolean isWide, MachineOperand a, MachineOperand b) {
    Virtual truth = new Virtual(false);
    code.add(SETCC, isWide, truth, a, b).condition = condition;
    return truth;
  }

  private Virtual choose(MachineOperand condition, MachineOperand ifTrue, MachineOperand ifFalse) {
    Virtual chosen = new Virtual(false);
    code.add(CMOVNE, true, chosen, ifFalse, ifTrue).c = condition;
    return chosen;
  }

  private Virtual extreme(ConditionCode takesFirst, MachineOperand a, MachineOperand b) {
    return choose(truth(takesFirst, false, a, b), a, b);
  }

  /** Goes to a label if a truth that all lanes share is as wanted. */
  void branch(Node truth, boolean wanted, MachineInstruction label) {
    ConditionCode condition = canWrite(truth) ? COMPARISONS.get(truth.family()) : null;
    if (condition == null) {
      code.branch(
          wanted ? ConditionCode.NOT_EQUAL : ConditionCode.EQUAL, values.scalar(truth), 0, label);
    } else {
      code.branch(
          wanted ? condition : condition.negated(),
          truth.in(0).isLong(),
          in(truth, 0),
          in(truth, 1),
          label);
    }
  }
}
