package cldb.engine.jit.x86;

import java.util.List;

/** The instructions that vector code uses, with their encodings as Intel's manual gives them. */
enum Mnemonic {
  VMOVUPS(Form.UNARY, "0F 10"),
  VPABSD(Form.UNARY, "66 0F38 1E"),
  VSQRTPS(Form.UNARY, "0F 51"),
  VSQRTPD(Form.UNARY, "66 0F 51"),
  VROUNDPS(Form.UNARY, "66 0F3A 08"),
  VROUNDPD(Form.UNARY, "66 0F3A 09"),
  VCVTDQ2PS(Form.UNARY, "0F 5B"),
  VCVTTPS2DQ(Form.UNARY, "F3 0F 5B"),
  VCVTPS2PD(Form.UNARY, "0F 5A"),
  VCVTPD2PS(Form.UNARY, "66 0F 5A"),
  VCVTDQ2PD(Form.UNARY, "F3 0F E6"),
  VCVTTPD2DQ(Form.UNARY, "66 0F E6"),
  VCVTPH2PS(Form.UNARY, "66 0F38 13"),
  VPMOVSXDQ(Form.UNARY, "66 0F38 25"),
  VPMOVZXDQ(Form.UNARY, "66 0F38 35"),
  VPMOVZXBD(Form.UNARY, "66 0F38 31"),
  VPMOVZXWD(Form.UNARY, "66 0F38 33"),
  VPERMQ(Form.UNARY, "66 0F3A W1 00"),
  VPBROADCASTD(Form.UNARY, "66 0F38 58"),
  VPBROADCASTQ(Form.UNARY, "66 0F38 59"),
  VMOVD(Form.UNARY, "66 0F 6E"),
  VMOVQ(Form.UNARY, "66 0F W1 6E"),

  VPADDD(Form.COMMUTING, "66 0F FE"),
  VPADDQ(Form.COMMUTING, "66 0F D4"),
  VPMULLD(Form.COMMUTING, "66 0F38 40"),
  VPMULUDQ(Form.COMMUTING, "66 0F F4"),
  VPMULDQ(Form.COMMUTING, "66 0F38 28"),
  VPAND(Form.COMMUTING, "66 0F DB"),
  VPOR(Form.COMMUTING, "66 0F EB"),
  VPXOR(Form.COMMUTING, "66 0F EF"),
  VPCMPEQD(Form.COMMUTING, "66 0F 76"),
  VPCMPEQQ(Form.COMMUTING, "66 0F38 29"),
  VPMINSD(Form.COMMUTING, "66 0F38 39"),
  VPMAXSD(Form.COMMUTING, "66 0F38 3D"),
  VPMINUD(Form.COMMUTING, "66 0F38 3B"),
  VPMAXUD(Form.COMMUTING, "66 0F38 3F"),
  VPSUBD(Form.BINARY, "66 0F FA"),
  VPSUBQ(Form.BINARY, "66 0F FB"),
  VPANDN(Form.BINARY, "66 0F DF"),
  VPCMPGTD(Form.BINARY, "66 0F 66"),
  VPCMPGTQ(Form.BINARY, "66 0F38 37"),
  VPSLLVD(Form.BINARY, "66 0F38 47"),
  VPSRLVD(Form.BINARY, "66 0F38 45"),
  VPSRAVD(Form.BINARY, "66 0F38 46"),
  VPSLLVQ(Form.BINARY, "66 0F38 W1 47"),
  VPSRLVQ(Form.BINARY, "66 0F38 W1 45"),
  VADDPS(Form.BINARY, "0F 58"),
  VSUBPS(Form.BINARY, "0F 5C"),
  VMULPS(Form.BINARY, "0F 59"),
  VDIVPS(Form.BINARY, "0F 5E"),
  VMINPS(Form.BINARY, "0F 5D"),
  VMAXPS(Form.BINARY, "0F 5F"),
  VCMPPS(Form.BINARY, "0F C2"),
  VADDPD(Form.BINARY, "66 0F 58"),
  VSUBPD(Form.BINARY, "66 0F 5C"),
  VMULPD(Form.BINARY, "66 0F 59"),
  VDIVPD(Form.BINARY, "66 0F 5E"),
  VMINPD(Form.BINARY, "66 0F 5D"),
  VMAXPD(Form.BINARY, "66 0F 5F"),
  VCMPPD(Form.BINARY, "66 0F C2"),
  VPACKUSDW(Form.BINARY, "66 0F38 2B"),
  VPACKUSWB(Form.BINARY, "66 0F 67"),
  VSHUFPS(Form.BINARY, "0F C6"),
  VUNPCKLPS(Form.BINARY, "0F 14"),
  VUNPCKHPS(Form.BINARY, "0F 15"),
  VPERMD(Form.BINARY, "66 0F38 36"),
  VPBLENDD(Form.BINARY, "66 0F3A 02"),
  VPERM2I128(Form.BINARY, "66 0F3A 46"),
  VINSERTI128(Form.BINARY, "66 0F3A 38"),
  VPINSRB(Form.BINARY, "66 0F3A 20"),
  VPINSRW(Form.BINARY, "66 0F C4"),
  VPMASKMOVD(Form.BINARY, "66 0F38 8C"),

  VPSLLD(Form.SHIFT, "66 0F 72 /6"),
  VPSRLD(Form.SHIFT, "66 0F 72 /2"),
  VPSRAD(Form.SHIFT, "66 0F 72 /4"),
  VPSLLQ(Form.SHIFT, "66 0F 73 /6"),
  VPSRLQ(Form.SHIFT, "66 0F 73 /2"),
  VBLENDVPS(Form.BLEND, "66 0F3A 4A"),
  VFMADD231PS(Form.FUSED, "66 0F38 B8"),
  VFMADD231PD(Form.FUSED, "66 0F38 W1 B8"),

  VMOVMSKPS(Form.SIGNS, "0F 50"),
  VMOVD_OUT(Form.OUT, "66 0F 7E"),
  VMOVQ_OUT(Form.OUT, "66 0F W1 7E"),
  VCVTPS2PH(Form.OUT, "66 0F3A 1D"),
  VMOVUPS_STORE(Form.VECTOR_STORE, "0F 11"),
  VMOVQ_STORE(Form.VECTOR_STORE, "66 0F D6"),
  VEXTRACTI128_STORE(Form.VECTOR_STORE, "66 0F3A 39"),
  VPMASKMOVD_STORE(Form.VECTOR_STORE, "66 0F38 8E"),

  MOV(Form.LOAD, "8B"),
  MOVSX_BYTE(Form.LOAD, "0F BE"),
  MOVZX_BYTE(Form.LOAD, "0F B6"),
  MOVSX_SHORT(Form.LOAD, "0F BF"),
  MOVZX_SHORT(Form.LOAD, "0F B7"),
  MOVSXD(Form.LOAD, "63"),
  LEA(Form.LOAD, "8D"),
  TZCNT(Form.LOAD, "F3 0F BC"),
  BSR(Form.LOAD, "0F BD"),
  ADD(Form.ARITHMETIC, "03 /0"),
  OR(Form.ARITHMETIC, "0B /1"),
  AND(Form.ARITHMETIC, "23 /4"),
  SUB(Form.ARITHMETIC, "2B /5"),
  XOR(Form.ARITHMETIC, "33 /6"),
  IMUL(Form.ARITHMETIC, "0F AF"),
  SHL(Form.SCALAR_SHIFT, "D3 /4"),
  SHR(Form.SCALAR_SHIFT, "D3 /5"),
  SAR(Form.SCALAR_SHIFT, "D3 /7"),
  DIV(Form.QUOTIENT, "F7 /6"),
  IDIV(Form.QUOTIENT, "F7 /7"),
  SETCC(Form.TRUTH, "0F 90"),
  CMOVNE(Form.CHOICE, "0F 45"),
  MOV_STORE(Form.STORE, "89"),
  MOV_STORE_BYTE(Form.STORE, "88"),
  MOV_STORE_SHORT(Form.STORE, "66 89"),
  LOCK_XADD(Form.LOCKED, "F0 0F C1"),
  PREFETCH(Form.SOLE, "0F 18 /1"),
  JMP_TO(Form.SOLE, "FF /4"),
  JCC(Form.BRANCH, "0F 80"),
  JMP(Form.JUMP, "E9"),
  LABEL(Form.LABEL, "00"),
  UNDEFINED(Form.UNDEFINED, "00");

  /** How an instruction uses its target and its operands a, b and c. */
  enum Form {
    /** Of b. */
    UNARY,
    /** Of a and b. */
    BINARY,
    COMMUTING,
    /** Of a, by the immediate. */
    SHIFT,
    /** b in the lanes of the mask c, and a in the others. */
    BLEND,
    /** a * b + c. */
    FUSED,
    /** The top bit of each lane of a. */
    SIGNS,
    /** Of a, with the target in the place where others have their source. */
    OUT,
    /** a to b, in the lanes of the mask c if there is one. */
    VECTOR_STORE,
    /** Of b, into a general register. */
    LOAD,
    ARITHMETIC,
    SCALAR_SHIFT,
    /** a / b, and zero if b is zero. */
    QUOTIENT,
    /** 1 if a and b meet the condition, else 0. */
    TRUTH,
    /** b unless c is zero, else a. */
    CHOICE,
    /** a to b. */
    STORE,
    /** Adds a to the memory at b, and gives what that held. */
    LOCKED,
    /** Of b, with no target. */
    SOLE,
    /** If a and b meet the condition. */
    BRANCH,
    JUMP,
    LABEL,
    /** Marks where the life of a register begins whose lanes are filled in later. */
    UNDEFINED
  }

  final Form form;

  /** A byte, or 0 for none. */
  final int prefix;

  /** 0 to 3, for no escape, 0F, 0F 38 and 0F 3A. */
  final int map;

  final boolean setsW;
  final int opcode;

  /** What some instructions have in place of a register. */
  final int digit;

  Mnemonic(Form form, String encoding) {
    this.form = form;
    int slash = encoding.indexOf(" /");
    List<String> words =
        List.of(encoding.substring(0, slash < 0 ? encoding.length() : slash).split(" "));
    digit = slash < 0 ? 0 : encoding.charAt(slash + 2) - '0';
    opcode = Integer.parseInt(words.getLast(), 16);
    List<String> before = words.subList(0, words.size() - 1);
    setsW = before.contains("W1");
    map = before.contains("0F") ? 1 : before.contains("0F38") ? 2 : before.contains("0F3A") ? 3 : 0;
    prefix =
        before.isEmpty() || before.getFirst().startsWith("0F")
            ? 0
            : Integer.parseInt(before.getFirst(), 16);
  }
}
