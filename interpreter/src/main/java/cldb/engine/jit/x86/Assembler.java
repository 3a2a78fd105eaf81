package cldb.engine.jit.x86;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.x86.Encoder.Place;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import cldb.engine.jit.x86.MachineOperand.Pooled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns instructions into bytes. An operand that is not where its instruction needs it goes through
 * a scratch register, which the {@link Allocator} gives to nobody.
 *
 * <p>The routine takes the address of its frame. It calls nothing and leaves the stack alone, so no
 * system needs to know how to unwind it.
 */
final class Assembler {
  private static final int RAX = 0;
  private static final int RCX = 1;
  private static final int RDX = 2;
  private static final int RDI = 7;
  private static final int SCRATCH = 14;
  private static final int OTHER_SCRATCH = 15;
  private static final int COMPARE_DIGIT = 7;
  private static final int NONE = MachineInstruction.NO_IMMEDIATE;

  /** Those that a caller on either system counts on, apart from the frame's own. */
  private static final int[] SAVED = {5, 6, 7, 12, 13, 14, 15};

  private static final int FIRST_VECTOR_SAVED_ON_WINDOWS = 6;

  /** Where the code begins that follows the saving of registers. */
  int body;

  private final Encoder out = new Encoder();
  private final boolean isWindows;
  private final List<Jump> jumps = new ArrayList<>();

  private record Jump(int end, MachineInstruction label) {}

  Assembler(boolean isWindows) {
    this.isWindows = isWindows;
  }

  /** The constants come first, and the routine begins right after them. */
  byte[] assemble(List<long[]> constants, List<MachineInstruction> code) {
    for (long[] constant : constants) {
      for (long quarter : constant) {
        out.put(quarter, Long.BYTES);
      }
    }
    int argument = isWindows ? RCX : RDI;
    int frame = Virtual.FRAME.physical;
    out.scalar(Mnemonic.MOV_STORE, true, frame, Place.memory(argument, VectorFrame.SAVED));
    out.scalar(Mnemonic.MOV, true, frame, Place.of(argument));
    moveSaved(Mnemonic.MOV_STORE, Mnemonic.VMOVUPS_STORE);
    body = out.size();
    writeAll(code, false);
    moveSaved(Mnemonic.MOV, Mnemonic.VMOVUPS);
    out.scalar(Mnemonic.MOV, true, frame, Place.memory(frame, VectorFrame.SAVED));
    out.put(0xC377F8C5L, 4); // vzeroupper; ret
    writeAll(code, true);
    Map<MachineInstruction, MachineInstruction> shortCuts = shortCuts(code);
    for (Jump jump : jumps) {
      out.patch(jump.end, Integer.BYTES, shortCuts.getOrDefault(jump.label, jump.label).position);
    }
    return out.toBytes();
  }

  /** Where the labels lead that only a jump follows. */
  private static Map<MachineInstruction, MachineInstruction> shortCuts(
      List<MachineInstruction> code) {
    Map<MachineInstruction, MachineInstruction> shortCuts = new HashMap<>();
    for (int at = 1; at < code.size(); at++) {
      if (code.get(at).mnemonic == Mnemonic.JMP && code.get(at - 1).mnemonic == Mnemonic.LABEL) {
        shortCuts.put(code.get(at - 1), Objects.requireNonNull(code.get(at).destination));
      }
    }
    return shortCuts;
  }

  private void moveSaved(Mnemonic scalar, Mnemonic vector) {
    int offset = VectorFrame.SAVED;
    for (int register : SAVED) {
      offset += Long.BYTES;
      out.scalar(scalar, true, register, inFrame(offset));
    }
    offset += Long.BYTES;
    for (int register = FIRST_VECTOR_SAVED_ON_WINDOWS; isWindows && register < 16; register++) {
      out.vector(vector, false, register, 0, inFrame(offset), NONE);
      offset += 2 * Long.BYTES;
    }
  }

  private void writeAll(List<MachineInstruction> all, boolean cold) {
    List<MachineInstruction> code = new ArrayList<>();
    for (MachineInstruction instruction : all) {
      if (instruction.isCold == cold) {
        code.add(instruction);
      }
    }
    for (int at = 0; at < code.size(); at++) {
      MachineInstruction instruction = code.get(at);
      if (instruction.destination == null || !follows(instruction.destination, code, at)) {
        write(instruction);
      }
    }
  }

  private static boolean follows(MachineInstruction label, List<MachineInstruction> code, int at) {
    for (int next = at + 1;
        next < code.size() && code.get(next).mnemonic == Mnemonic.LABEL;
        next++) {
      if (code.get(next) == label) {
        return true;
      }
    }
    return false;
  }

  private void write(MachineInstruction it) {
    Virtual target = it.target;
    int scratch = target != null && target.isVector ? SCRATCH : RAX;
    int into = target == null || target.physical == Virtual.IN_FRAME ? scratch : target.physical;
    int result = it.mnemonic.name().startsWith("V") ? writeVector(it, into) : writeScalar(it, into);
    if (target == null || it.mnemonic == Mnemonic.UNDEFINED) {
      return;
    }
    if (target.physical != Virtual.IN_FRAME) {
      move(target.isVector, target.physical, Place.of(result));
    } else if (target.isVector) {
      out.vector(Mnemonic.VMOVUPS_STORE, true, result, 0, inFrame(target.home), NONE);
    } else {
      out.scalar(Mnemonic.MOV_STORE, true, result, inFrame(target.home));
    }
  }

  /** Gives the register in which it has left the result. */
  private int writeVector(MachineInstruction it, int into) {
    Mnemonic mnemonic = it.mnemonic;
    switch (mnemonic.form) {
      case UNARY -> {
        Place source = place(it.b);
        if (mnemonic == Mnemonic.VMOVUPS && source.isRegister()) {
          return source.register();
        }
        out.vector(mnemonic, it.isWide, into, 0, source, it.immediate);
      }
      case BINARY, COMMUTING -> {
        boolean swaps = mnemonic.form == Mnemonic.Form.COMMUTING && !place(it.a).isRegister();
        int left = vector(swaps ? it.b : it.a, SCRATCH);
        out.vector(mnemonic, it.isWide, into, left, place(swaps ? it.a : it.b), it.immediate);
      }
      case SHIFT ->
          out.vector(
              mnemonic, true, mnemonic.digit, into, Place.of(vector(it.a, SCRATCH)), it.immediate);
      case BLEND ->
          out.vector(
              mnemonic,
              true,
              into,
              vector(it.a, SCRATCH),
              place(it.b),
              vector(it.c, OTHER_SCRATCH) << 4);
      case FUSED -> {
        int left = vector(it.a, OTHER_SCRATCH);
        Place right = place(it.b);
        int sum = into == left || into == right.register() ? SCRATCH : into;
        move(true, sum, place(it.c));
        out.vector(mnemonic, true, sum, left, right, NONE);
        return sum;
      }
      case SIGNS -> out.vector(mnemonic, true, into, 0, Place.of(vector(it.a, SCRATCH)), NONE);
      case OUT ->
          out.vector(mnemonic, it.isWide, vector(it.a, SCRATCH), 0, Place.of(into), it.immediate);
      default ->
          out.vector(
              mnemonic,
              it.isWide,
              vector(it.a, SCRATCH),
              it.c == null ? 0 : vector(it.c, OTHER_SCRATCH),
              place(it.b),
              it.immediate);
    }
    return into;
  }

  private int writeScalar(MachineInstruction it, int into) {
    Mnemonic mnemonic = it.mnemonic;
    switch (mnemonic.form) {
      case LOAD -> {
        if (mnemonic == Mnemonic.MOV && it.isWide && !(it.b instanceof Address)) {
          return scalar(it.b, into);
        }
        out.scalar(mnemonic, it.isWide, into, place(it.b));
      }
      case ARITHMETIC -> {
        return arithmetic(it, into);
      }
      case SCALAR_SHIFT -> {
        if (it.b instanceof Immediate count) {
          move(false, into, Place.of(scalar(it.a, into)));
          out.scalar(0xC1, it.isWide, mnemonic.digit, Place.of(into));
          out.put((int) count.value());
        } else {
          move(false, RCX, place(it.b));
          move(false, into, Place.of(scalar(it.a, into)));
          out.scalar(mnemonic, it.isWide, mnemonic.digit, Place.of(into));
        }
      }
      case QUOTIENT -> {
        divide(it);
        return RAX;
      }
      case TRUTH -> {
        compare(it);
        out.scalar(0x0F00 | mnemonic.opcode + it.condition.ordinal(), false, 0, Place.of(RAX));
        out.scalar(Mnemonic.MOVZX_BYTE, false, into, Place.of(RAX));
      }
      case CHOICE -> {
        out.withImmediate(COMPARE_DIGIT, false, place(it.c), 0);
        move(false, RAX, Place.of(scalar(it.a, RAX)));
        out.scalar(mnemonic, true, RAX, place(it.b));
        return RAX;
      }
      case STORE -> out.scalar(mnemonic, it.isWide, scalar(it.a, RAX), place(it.b));
      case SOLE -> out.scalar(mnemonic, false, mnemonic.digit, place(it.b));
      case LOCKED -> {
        move(false, RAX, Place.of(scalar(it.a, RAX)));
        out.scalar(mnemonic, it.isWide, RAX, place(it.b));
        return RAX;
      }
      case BRANCH -> {
        compare(it);
        out.put(0x0F);
        jump(mnemonic.opcode + it.condition.ordinal(), it);
      }
      case JUMP -> jump(mnemonic.opcode, it);
      default -> it.position = out.size();
    }
    return into;
  }

  private int arithmetic(MachineInstruction it, int into) {
    boolean takesRight = it.b instanceof Virtual right && right.physical == into;
    if (it.mnemonic == Mnemonic.ADD
        && it.a instanceof Virtual one
        && it.b instanceof Virtual other
        && one.physical != Virtual.IN_FRAME
        && other.physical != Virtual.IN_FRAME) {
      out.scalar(Mnemonic.LEA, it.isWide, into, Place.memory(one.physical, other.physical, 0));
      return into;
    }
    if (takesRight && it.mnemonic != Mnemonic.SUB) {
      out.scalar(it.mnemonic, it.isWide, into, place(it.a));
      return into;
    }
    int result = takesRight ? RAX : into;
    int left = scalar(it.a, result);
    if (!(it.b instanceof Immediate right && right.fitsInt())) {
      move(false, result, Place.of(left));
      out.scalar(it.mnemonic, it.isWide, result, place(it.b));
    } else if (it.mnemonic == Mnemonic.IMUL) {
      out.scalar(0x69, it.isWide, result, Place.of(left));
      out.put(right.value(), Integer.BYTES);
    } else if (it.mnemonic == Mnemonic.ADD && left != result) {
      out.scalar(Mnemonic.LEA, it.isWide, result, Place.memory(left, (int) right.value()));
    } else {
      move(false, result, Place.of(left));
      out.withImmediate(it.mnemonic.digit, it.isWide, Place.of(result), (int) right.value());
    }
    return result;
  }

  /**
   * The processor traps on a divisor of 0, and on the least integer over -1. A product serves for
   * both.
   */
  private void divide(MachineInstruction it) {
    boolean isSigned = it.mnemonic == Mnemonic.IDIV;
    move(false, RAX, Place.of(scalar(it.a, RAX)));
    move(false, RCX, Place.of(scalar(it.b, RCX)));
    out.scalar(Mnemonic.LEA, it.isWide, RDX, Place.memory(RCX, isSigned ? 1 : 0));
    out.withImmediate(COMPARE_DIGIT, it.isWide, Place.of(RDX), isSigned ? 1 : 0);
    out.put(0x70 + ConditionCode.ABOVE.ordinal(), 2);
    int toDivision = out.size();
    out.scalar(Mnemonic.IMUL, it.isWide, RAX, Place.of(RCX));
    out.put(0xEB, 2);
    int toEnd = out.size();
    out.patch(toDivision, 1, toEnd);
    if (isSigned) {
      out.put(it.isWide ? 0x9948 : 0x9940, 2); // cqo or cdq
    } else {
      out.constant(RDX, 0);
    }
    out.scalar(it.mnemonic, it.isWide, it.mnemonic.digit, Place.of(RCX));
    out.patch(toEnd, 1, out.size());
  }

  private void compare(MachineInstruction it) {
    if (it.b instanceof Immediate right && right.fitsInt()) {
      out.withImmediate(COMPARE_DIGIT, it.isWide, place(it.a), (int) right.value());
    } else {
      out.scalar(0x3B, it.isWide, scalar(it.a, RAX), place(it.b));
    }
  }

  private void jump(int opcode, MachineInstruction it) {
    out.put(opcode, 1 + Integer.BYTES);
    jumps.add(new Jump(out.size(), Objects.requireNonNull(it.destination)));
  }

  private void move(boolean isVector, int register, Place source) {
    if (source.register() == register) {
      return;
    }
    if (isVector) {
      out.vector(Mnemonic.VMOVUPS, true, register, 0, source, NONE);
    } else {
      out.scalar(Mnemonic.MOV, true, register, source);
    }
  }

  private int vector(@Nullable MachineOperand operand, int scratch) {
    Place place = place(operand);
    if (place.isRegister()) {
      return place.register();
    }
    move(true, scratch, place);
    return scratch;
  }

  private int scalar(@Nullable MachineOperand operand, int scratch) {
    if (operand instanceof Immediate constant) {
      out.constant(scratch, constant.value());
      return scratch;
    }
    Place place = place(operand);
    if (place.isRegister()) {
      return place.register();
    }
    move(false, scratch, place);
    return scratch;
  }

  /** May use RCX and RDX. */
  private Place place(@Nullable MachineOperand operand) {
    if (operand instanceof Virtual register) {
      return register.physical == Virtual.IN_FRAME
          ? inFrame(register.home)
          : Place.of(register.physical);
    }
    if (operand instanceof Pooled constant) {
      return Place.inCode(constant.offset());
    }
    if (!(operand instanceof Address address)) {
      return Place.of(scalar(Objects.requireNonNull(operand), RCX));
    }
    int base = scalar(address.base(), RCX);
    Virtual index = address.index();
    if (index == null) {
      return Place.memory(base, address.displacement());
    }
    return Place.memory(base, scalar(index, RDX), address.displacement());
  }

  private static Place inFrame(int offset) {
    return Place.memory(Virtual.FRAME.physical, offset);
  }
}
