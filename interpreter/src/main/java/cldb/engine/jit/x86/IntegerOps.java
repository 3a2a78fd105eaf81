package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.DIV;
import static cldb.engine.jit.x86.Mnemonic.IDIV;
import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.MOV_STORE;
import static cldb.engine.jit.x86.Mnemonic.VADDPD;
import static cldb.engine.jit.x86.Mnemonic.VCVTDQ2PD;
import static cldb.engine.jit.x86.Mnemonic.VCVTTPD2DQ;
import static cldb.engine.jit.x86.Mnemonic.VDIVPD;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS;
import static cldb.engine.jit.x86.Mnemonic.VPADDD;
import static cldb.engine.jit.x86.Mnemonic.VPADDQ;
import static cldb.engine.jit.x86.Mnemonic.VPAND;
import static cldb.engine.jit.x86.Mnemonic.VPANDN;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQQ;
import static cldb.engine.jit.x86.Mnemonic.VPCMPGTD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPGTQ;
import static cldb.engine.jit.x86.Mnemonic.VPMAXUD;
import static cldb.engine.jit.x86.Mnemonic.VPMOVZXDQ;
import static cldb.engine.jit.x86.Mnemonic.VPMULDQ;
import static cldb.engine.jit.x86.Mnemonic.VPMULLD;
import static cldb.engine.jit.x86.Mnemonic.VPMULUDQ;
import static cldb.engine.jit.x86.Mnemonic.VPOR;
import static cldb.engine.jit.x86.Mnemonic.VPSLLD;
import static cldb.engine.jit.x86.Mnemonic.VPSLLQ;
import static cldb.engine.jit.x86.Mnemonic.VPSLLVD;
import static cldb.engine.jit.x86.Mnemonic.VPSLLVQ;
import static cldb.engine.jit.x86.Mnemonic.VPSRAD;
import static cldb.engine.jit.x86.Mnemonic.VPSRAVD;
import static cldb.engine.jit.x86.Mnemonic.VPSRLD;
import static cldb.engine.jit.x86.Mnemonic.VPSRLQ;
import static cldb.engine.jit.x86.Mnemonic.VPSRLVD;
import static cldb.engine.jit.x86.Mnemonic.VPSRLVQ;
import static cldb.engine.jit.x86.Mnemonic.VPSUBD;
import static cldb.engine.jit.x86.Mnemonic.VPSUBQ;
import static cldb.engine.jit.x86.Mnemonic.VPXOR;
import static cldb.engine.jit.x86.Mnemonic.VROUNDPD;
import static cldb.engine.jit.x86.Mnemonic.VSUBPD;

import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.ArrayList;
import java.util.List;

/** Writes the opcodes of two integers, in all lanes. */
final class IntegerOps {
  private static final long TWO_TO_31 = Double.doubleToRawLongBits(0x1p31);

  /** The immediate of a rounding toward zero. */
  private static final int TRUNCATE = 11;

  private final MachineCode code;
  private final Values values;

  IntegerOps(MachineCode code, Values values) {
    this.code = code;
    this.values = values;
  }

  void write(Node node) {
    Node a = node.in(0);
    Node b = node.in(1);
    String family = node.family();
    switch (family) {
      case "EQ", "NE", "LT", "LE", "ULT", "ULE" -> {
        if (a.isLong()) {
          values.setLongMasks(
              node, List.of(compareLongs(family, a, b, 0), compareLongs(family, a, b, 1)));
        } else {
          values.setMask(node, compareInts(family, values.vector(a), values.vector(b)));
        }
      }
      case "AND", "OR", "XOR" -> {
        Mnemonic mnemonic = family.equals("AND") ? VPAND : family.equals("OR") ? VPOR : VPXOR;
        if (a.isTruth() && b.isTruth()) {
          values.setMask(node, code.vector(mnemonic, values.mask(a), values.mask(b)));
        } else {
          lanewise(node, mnemonic);
        }
      }
      case "ADD" -> lanewise(node, node.isLong() ? VPADDQ : VPADDD);
      case "SUB" -> lanewise(node, node.isLong() ? VPSUBQ : VPSUBD);
      case "MUL" ->
          values.setVectors(
              node,
              node.isLong()
                  ? List.of(multiplyLongs(a, b, 0), multiplyLongs(a, b, 1))
                  : List.of(multiplyInts(a, b)));
      case "DIV", "UDIV" ->
          values.setVectors(
              node,
              node.isLong()
                  ? divideLongs(family.equals("DIV"), a, b)
                  : List.of(divideInts(family.equals("DIV"), a, b)));
      default ->
          values.setVectors(
              node,
              node.isLong()
                  ? shiftLongs(family, a, b)
                  : List.of(shiftInts(family, values.vector(a), b)));
    }
  }

  /** For an instruction that takes the node's two operands as they are. */
  void lanewise(Node node, Mnemonic mnemonic) {
    List<MachineOperand> result = new ArrayList<>(2);
    for (int part = 0; part < (node.isLong() ? 2 : 1); part++) {
      result.add(
          code.vector(
              mnemonic,
              values.vectors(node.in(0)).get(part),
              values.vectors(node.in(1)).get(part)));
    }
    values.setVectors(node, result);
  }

  MachineOperand compareInts(String family, MachineOperand a, MachineOperand b) {
    return switch (family) {
      case "EQ" -> code.vector(VPCMPEQD, a, b);
      case "NE" -> code.not(code.vector(VPCMPEQD, a, b));
      case "LT" -> code.vector(VPCMPGTD, b, a);
      case "LE" -> code.not(code.vector(VPCMPGTD, a, b));
      case "ULT" -> code.not(compareInts("ULE", b, a));
      default -> code.vector(VPCMPEQD, code.vector(VPMAXUD, a, b), b);
    };
  }

  MachineOperand compareLongs(String family, Node left, Node right, int part) {
    MachineOperand a = values.vectors(left).get(part);
    MachineOperand b = values.vectors(right).get(part);
    if (family.startsWith("U")) {
      a = code.vector(VPXOR, a, code.eachLong(Long.MIN_VALUE));
      b = code.vector(VPXOR, b, code.eachLong(Long.MIN_VALUE));
    }
    return switch (family) {
      case "EQ" -> code.vector(VPCMPEQQ, a, b);
      case "NE" -> code.not(code.vector(VPCMPEQQ, a, b));
      case "LT", "ULT" -> code.vector(VPCMPGTQ, b, a);
      default -> code.not(code.vector(VPCMPGTQ, a, b));
    };
  }

  private MachineOperand multiplyInts(Node a, Node b) {
    return b.isConstant() && Integer.bitCount((int) b.bits) == 1
        ? code.shift(VPSLLD, values.vector(a), Long.numberOfTrailingZeros(b.bits))
        : code.vector(VPMULLD, values.vector(a), values.vector(b));
  }

  private MachineOperand multiplyLongs(Node left, Node right, int part) {
    MachineOperand a = values.vectors(left).get(part);
    MachineOperand b = values.vectors(right).get(part);
    if (right.isConstant() && Long.bitCount(right.bits) == 1) {
      return code.shift(VPSLLQ, a, Long.numberOfTrailingZeros(right.bits));
    }
    if (Math.min(left.min, right.min) >= Integer.MIN_VALUE
        && Math.max(left.max, right.max) <= Integer.MAX_VALUE) {
      return code.vector(VPMULDQ, a, b);
    }
    return addCrossProduct(addCrossProduct(code.vector(VPMULUDQ, a, b), left, a, b), right, b, a);
  }

  /** Adds the upper half of a factor times the lower half of the other. */
  private MachineOperand addCrossProduct(
      MachineOperand sum, Node factor, MachineOperand value, MachineOperand other) {
    if (factor.min >= 0 && factor.max >>> Integer.SIZE == 0) {
      return sum;
    }
    MachineOperand upper =
        factor.isConstant()
            ? code.eachLong(factor.bits >>> Integer.SIZE)
            : code.shift(VPSRLQ, value, Integer.SIZE);
    return code.vector(
        VPADDQ, sum, code.shift(VPSLLQ, code.vector(VPMULUDQ, upper, other), Integer.SIZE));
  }

  /** The quotient of two ints as doubles is never rounded across a whole number. */
  private MachineOperand divideInts(boolean isSigned, Node a, Node b) {
    List<MachineOperand> dividends = toDoubles(isSigned, values.vector(a));
    List<MachineOperand> divisors = toDoubles(isSigned, values.vector(b));
    MachineOperand[] halves = new MachineOperand[2];
    for (int part = 0; part < halves.length; part++) {
      Virtual quotient = code.vector(VDIVPD, dividends.get(part), divisors.get(part));
      halves[part] =
          code.vector(
              VCVTTPD2DQ,
              isSigned
                  ? quotient
                  : code.vector(
                      VSUBPD,
                      code.vector(VROUNDPD, null, quotient, TRUNCATE),
                      code.eachLong(TWO_TO_31)));
    }
    Virtual joined = code.joinHalves(halves[0], halves[1]);
    Virtual result =
        isSigned ? joined : code.vector(VPXOR, joined, code.eachInt(Integer.MIN_VALUE));
    return b.min > 0
        ? result
        : code.vector(VPANDN, code.vector(VPCMPEQD, values.vector(b), code.eachInt(0)), result);
  }

  private List<MachineOperand> toDoubles(boolean isSigned, MachineOperand ints) {
    if (isSigned) {
      return code.widen(VCVTDQ2PD, ints);
    }
    List<MachineOperand> biased =
        code.widen(VCVTDQ2PD, code.vector(VPXOR, ints, code.eachInt(Integer.MIN_VALUE)));
    return List.of(
        code.vector(VADDPD, biased.get(0), code.eachLong(TWO_TO_31)),
        code.vector(VADDPD, biased.get(1), code.eachLong(TWO_TO_31)));
  }

  private List<MachineOperand> divideLongs(boolean isSigned, Node a, Node b) {
    List<MachineOperand> result = new ArrayList<>(2);
    for (int part = 0; part < 2; part++) {
      Address dividends = code.stage(values.vectors(a).get(part), 0);
      Address divisors = code.stage(values.vectors(b).get(part), 1);
      for (int at = 0; at < MachineCode.VECTOR_BYTES; at += Long.BYTES) {
        Virtual quotient =
            code.scalar(
                isSigned ? IDIV : DIV,
                true,
                code.load(MOV, true, dividends.plus(at)),
                code.load(MOV, true, divisors.plus(at)));
        code.store(MOV_STORE, true, quotient, dividends.plus(at));
      }
      result.add(code.vector(VMOVUPS, dividends));
    }
    return result;
  }

  private MachineOperand shiftInts(String family, MachineOperand value, Node count) {
    if (count.isConstant()) {
      return code.shift(
          family.equals("SHL") ? VPSLLD : family.equals("SHR") ? VPSRAD : VPSRLD,
          value,
          (int) count.bits & Integer.SIZE - 1);
    }
    return code.vector(
        family.equals("SHL") ? VPSLLVD : family.equals("SHR") ? VPSRAVD : VPSRLVD,
        value,
        counts(count, Integer.SIZE));
  }

  private MachineOperand counts(Node count, int width) {
    return count.min >= 0 && count.max < width
        ? values.vector(count)
        : code.vector(VPAND, values.vector(count), code.eachInt(width - 1));
  }

  /** AVX2 cannot shift a long's sign in, so that is spread by a subtraction. */
  private List<MachineOperand> shiftLongs(String family, Node a, Node count) {
    boolean isLeft = family.equals("SHL");
    int fixed = (int) count.bits & Long.SIZE - 1;
    List<MachineOperand> counts =
        count.isConstant() ? List.of() : code.widen(VPMOVZXDQ, counts(count, Long.SIZE));
    List<MachineOperand> result = new ArrayList<>(2);
    for (int part = 0; part < 2; part++) {
      MachineOperand value = values.vectors(a).get(part);
      MachineOperand shifted =
          count.isConstant()
              ? code.shift(isLeft ? VPSLLQ : VPSRLQ, value, fixed)
              : code.vector(isLeft ? VPSLLVQ : VPSRLVQ, value, counts.get(part));
      if (family.equals("SHR") && a.min < 0) {
        MachineOperand sign =
            count.isConstant()
                ? code.eachLong(Long.MIN_VALUE >>> fixed)
                : code.vector(VPSRLVQ, code.eachLong(Long.MIN_VALUE), counts.get(part));
        shifted = code.vector(VPSUBQ, code.vector(VPXOR, shifted, sign), sign);
      }
      result.add(shifted);
    }
    return result;
  }
}
