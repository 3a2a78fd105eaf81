package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.VADDPD;
import static cldb.engine.jit.x86.Mnemonic.VADDPS;
import static cldb.engine.jit.x86.Mnemonic.VBLENDVPS;
import static cldb.engine.jit.x86.Mnemonic.VCMPPD;
import static cldb.engine.jit.x86.Mnemonic.VCMPPS;
import static cldb.engine.jit.x86.Mnemonic.VCVTDQ2PD;
import static cldb.engine.jit.x86.Mnemonic.VCVTDQ2PS;
import static cldb.engine.jit.x86.Mnemonic.VCVTPD2PS;
import static cldb.engine.jit.x86.Mnemonic.VCVTPH2PS;
import static cldb.engine.jit.x86.Mnemonic.VCVTPS2PD;
import static cldb.engine.jit.x86.Mnemonic.VCVTPS2PH;
import static cldb.engine.jit.x86.Mnemonic.VCVTTPD2DQ;
import static cldb.engine.jit.x86.Mnemonic.VCVTTPS2DQ;
import static cldb.engine.jit.x86.Mnemonic.VDIVPD;
import static cldb.engine.jit.x86.Mnemonic.VDIVPS;
import static cldb.engine.jit.x86.Mnemonic.VFMADD231PD;
import static cldb.engine.jit.x86.Mnemonic.VFMADD231PS;
import static cldb.engine.jit.x86.Mnemonic.VMAXPD;
import static cldb.engine.jit.x86.Mnemonic.VMAXPS;
import static cldb.engine.jit.x86.Mnemonic.VMINPD;
import static cldb.engine.jit.x86.Mnemonic.VMINPS;
import static cldb.engine.jit.x86.Mnemonic.VMULPD;
import static cldb.engine.jit.x86.Mnemonic.VMULPS;
import static cldb.engine.jit.x86.Mnemonic.VPABSD;
import static cldb.engine.jit.x86.Mnemonic.VPACKUSDW;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTQ;
import static cldb.engine.jit.x86.Mnemonic.VPMAXSD;
import static cldb.engine.jit.x86.Mnemonic.VPMAXUD;
import static cldb.engine.jit.x86.Mnemonic.VPMINSD;
import static cldb.engine.jit.x86.Mnemonic.VPMINUD;
import static cldb.engine.jit.x86.Mnemonic.VPMOVSXDQ;
import static cldb.engine.jit.x86.Mnemonic.VPMOVZXDQ;
import static cldb.engine.jit.x86.Mnemonic.VPMOVZXWD;
import static cldb.engine.jit.x86.Mnemonic.VPOR;
import static cldb.engine.jit.x86.Mnemonic.VPSLLD;
import static cldb.engine.jit.x86.Mnemonic.VPSRAD;
import static cldb.engine.jit.x86.Mnemonic.VPXOR;
import static cldb.engine.jit.x86.Mnemonic.VROUNDPD;
import static cldb.engine.jit.x86.Mnemonic.VROUNDPS;
import static cldb.engine.jit.x86.Mnemonic.VSQRTPD;
import static cldb.engine.jit.x86.Mnemonic.VSQRTPS;
import static cldb.engine.jit.x86.Mnemonic.VSUBPD;
import static cldb.engine.jit.x86.Mnemonic.VSUBPS;

import cldb.engine.bytecode.Constant;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.vector.NodeType;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the pure nodes that need vectors, with the bits that Java gives. */
final class VectorOps {
  // The predicates of a comparison of floats.
  private static final Map<String, Integer> PREDICATES = Map.of("EQ", 0, "LT", 1, "LE", 2, "NE", 4);
  private static final int EITHER_IS_NAN = 3;
  private static final int NEITHER_IS_NAN = 7;
  private static final int AT_LEAST = 0x1D;

  /** Keeps a rounding from noting that it was inexact. */
  private static final int QUIETLY = 8;

  private final MachineCode code;
  private final Values values;
  private final IntegerOps integers;

  VectorOps(MachineCode code, Values values, IntegerOps integers) {
    this.code = code;
    this.values = values;
    this.integers = integers;
  }

  void write(Node node) {
    switch (node.type) {
      case INPUT -> {
        Virtual all =
            code.vector(
                node.isLong() ? VPBROADCASTQ : VPBROADCASTD, Address.inFrame((int) node.bits));
        values.setVectors(node, Collections.nCopies(node.isLong() ? 2 : 1, all));
      }
      case COMPUTE -> compute(node, node.in(0));
      case UNSIGNED_MIN -> integers.lanewise(node, VPMINUD);
      case UNSIGNED_MAX -> integers.lanewise(node, VPMAXUD);
      case TO_HALF -> {
        Virtual halves = code.vector(VCVTPS2PH, true, values.vector(node.in(0)), null, 0);
        values.setVector(node, signExtend(code.vector(VPMOVZXWD, halves), Short.SIZE));
      }
      case FROM_HALF -> {
        Virtual bits = code.vector(VPAND, values.vector(node.in(0)), code.eachInt(0xFFFF));
        values.setVector(
            node, code.vector(VCVTPH2PS, code.half(VPACKUSDW, bits, code.upperHalf(bits))));
      }
      default -> {
        if (node.type == NodeType.SELECT && node.in(1).isTruth() && node.in(2).isTruth()) {
          values.setMask(
              node,
              code.vector(
                  VBLENDVPS,
                  values.mask(node.in(2)),
                  values.mask(node.in(1)),
                  values.mask(node.in(0))));
        } else {
          byParts(node);
        }
      }
    }
  }

  private void byParts(Node node) {
    MachineOperand first = part(node, 0);
    values.setVectors(
        node,
        node.isLong() ? List.of(first, node.isUniform() ? first : part(node, 1)) : List.of(first));
  }

  private MachineOperand in(Node node, int index, int part) {
    return values.vectors(node.in(index)).get(part);
  }

  private MachineOperand part(Node node, int part) {
    boolean isLong = node.isLong();
    if (node.type == NodeType.SELECT) {
      return code.vector(
          VBLENDVPS,
          in(node, 2, part),
          in(node, 1, part),
          isLong ? values.longMasks(node.in(0)).get(part) : values.mask(node.in(0)));
    }
    MachineOperand a = in(node, 0, part);
    return switch (node.type) {
      case MIN, MAX ->
          node.isInteger()
              ? code.vector(node.type == NodeType.MIN ? VPMINSD : VPMAXSD, a, in(node, 1, part))
              : extreme(node, a, in(node, 1, part));
      case ABS ->
          node.isInteger()
              ? code.vector(VPABSD, a)
              : code.vector(
                  VPAND,
                  a,
                  isLong ? code.eachLong(Long.MAX_VALUE) : code.eachInt(Integer.MAX_VALUE));
      case SQRT -> code.vector(isLong ? VSQRTPD : VSQRTPS, a);
      case FMA ->
          code.vector(isLong ? VFMADD231PD : VFMADD231PS, a, in(node, 1, part), in(node, 2, part));
      case ROUND -> code.vector(isLong ? VROUNDPD : VROUNDPS, null, a, (int) node.bits | QUIETLY);
      case CANONICAL -> code.vector(VBLENDVPS, a, constant(isLong, Double.NaN), isNan(isLong, a));
      case COMPUTE ->
          switch (node.family()) {
            case "NEG" -> code.vector(VPXOR, a, constant(isLong, -0.0));
            case "ADD" -> code.vector(isLong ? VADDPD : VADDPS, a, in(node, 1, part));
            case "SUB" -> code.vector(isLong ? VSUBPD : VSUBPS, a, in(node, 1, part));
            case "MUL" -> code.vector(isLong ? VMULPD : VMULPS, a, in(node, 1, part));
            default -> code.vector(isLong ? VDIVPD : VDIVPS, a, in(node, 1, part));
          };
      default -> throw new IllegalArgumentException(node.type.name());
    };
  }

  private MachineOperand constant(boolean isLong, double value) {
    return isLong
        ? code.eachLong(Double.doubleToLongBits(value))
        : code.eachInt(Float.floatToIntBits((float) value));
  }

  private Virtual isNan(boolean isLong, MachineOperand value) {
    return code.vector(isLong ? VCMPPD : VCMPPS, value, value, EITHER_IS_NAN);
  }

  /** The processor gives its second operand for a NaN, and also for two zeros of either sign. */
  private MachineOperand extreme(Node node, MachineOperand a, MachineOperand b) {
    boolean isLong = node.isLong();
    boolean isLeast = node.type == NodeType.MIN;
    Mnemonic mnemonic = isLeast ? (isLong ? VMINPD : VMINPS) : (isLong ? VMAXPD : VMAXPS);
    if (node.in(1).isConstant()) {
      double bound = new Constant(node.kind, node.in(1).bits).value().doubleValue();
      if (!Double.isNaN(bound) && Double.compare(bound, isLeast ? 0.0 : -0.0) != 0) {
        return code.vector(mnemonic, a, b);
      }
    }
    Virtual ofNumbers =
        code.vector(
            isLeast ? VPOR : VPAND, code.vector(mnemonic, a, b), code.vector(mnemonic, b, a));
    return code.vector(
        VBLENDVPS, code.vector(VBLENDVPS, ofNumbers, a, isNan(isLong, b)), b, isNan(isLong, a));
  }

  private void compute(Node node, Node a) {
    Integer predicate = PREDICATES.get(node.family());
    if (node.in.size() == 1 && !node.family().equals("NEG")) {
      values.setVectors(node, convert(node, values.vectors(a)));
    } else if (a.isInteger()) {
      integers.write(node);
    } else if (predicate == null) {
      byParts(node);
    } else if (a.isLong()) {
      values.setLongMasks(
          node,
          List.of(
              code.vector(VCMPPD, in(node, 0, 0), in(node, 1, 0), predicate),
              code.vector(VCMPPD, in(node, 0, 1), in(node, 1, 1), predicate)));
    } else {
      values.setMask(node, code.vector(VCMPPS, in(node, 0, 0), in(node, 1, 0), predicate));
    }
  }

  private List<MachineOperand> convert(Node node, List<MachineOperand> parts) {
    MachineOperand a = parts.getFirst();
    return switch (Objects.requireNonNull(node.opcode)) {
      case SIGN_EXTEND_8 -> List.of(signExtend(a, Byte.SIZE));
      case SIGN_EXTEND_16 -> List.of(signExtend(a, Short.SIZE));
      case I32_TO_I64 -> code.widen(VPMOVSXDQ, a);
      case U32_TO_I64 -> code.widen(VPMOVZXDQ, a);
      case I64_TO_I32 -> List.of(code.narrow(parts, false));
      case I32_TO_F32 -> List.of(code.vector(VCVTDQ2PS, a));
      case I32_TO_F64 -> code.widen(VCVTDQ2PD, a);
      case F32_TO_F64 -> code.widen(VCVTPS2PD, a);
      case F64_TO_F32 ->
          List.of(
              code.joinHalves(code.vector(VCVTPD2PS, a), code.vector(VCVTPD2PS, parts.getLast())));
      case F32_TO_I32 -> List.of(floatsToInts(a));
      case F64_TO_I32 -> List.of(code.joinHalves(doublesToInts(a), doublesToInts(parts.getLast())));
      case F32_TO_BITS, F32_FROM_BITS, F64_TO_BITS, F64_FROM_BITS -> parts;
      default -> throw new IllegalArgumentException(node.opcode.name());
    };
  }

  private MachineOperand signExtend(MachineOperand value, int bits) {
    return code.shift(VPSRAD, code.shift(VPSLLD, value, Integer.SIZE - bits), Integer.SIZE - bits);
  }

  /** The processor gives the least int for whatever does not fit. */
  private MachineOperand floatsToInts(MachineOperand a) {
    Virtual saturated =
        code.vector(
            VPXOR,
            code.vector(VCVTTPS2DQ, a),
            code.vector(VCMPPS, a, constant(false, 0x1p31), AT_LEAST));
    return code.vector(VPAND, saturated, code.vector(VCMPPS, a, a, NEITHER_IS_NAN));
  }

  private MachineOperand doublesToInts(MachineOperand a) {
    Virtual number = code.vector(VPAND, a, code.vector(VCMPPD, a, a, NEITHER_IS_NAN));
    return code.vector(VCVTTPD2DQ, code.vector(VMINPD, number, constant(true, Integer.MAX_VALUE)));
  }
}
