package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.ADD;
import static cldb.engine.jit.x86.Mnemonic.AND;
import static cldb.engine.jit.x86.Mnemonic.JCC;
import static cldb.engine.jit.x86.Mnemonic.JMP;
import static cldb.engine.jit.x86.Mnemonic.MOV;
import static cldb.engine.jit.x86.Mnemonic.TZCNT;
import static cldb.engine.jit.x86.Mnemonic.VINSERTI128;
import static cldb.engine.jit.x86.Mnemonic.VMOVD;
import static cldb.engine.jit.x86.Mnemonic.VMOVD_OUT;
import static cldb.engine.jit.x86.Mnemonic.VMOVMSKPS;
import static cldb.engine.jit.x86.Mnemonic.VMOVQ;
import static cldb.engine.jit.x86.Mnemonic.VMOVQ_OUT;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS;
import static cldb.engine.jit.x86.Mnemonic.VMOVUPS_STORE;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTQ;
import static cldb.engine.jit.x86.Mnemonic.VPERM2I128;
import static cldb.engine.jit.x86.Mnemonic.VPERMQ;
import static cldb.engine.jit.x86.Mnemonic.VPXOR;
import static cldb.engine.jit.x86.Mnemonic.VSHUFPS;
import static cldb.engine.jit.x86.Mnemonic.VUNPCKHPS;
import static cldb.engine.jit.x86.Mnemonic.VUNPCKLPS;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.x86.MachineOperand.Address;
import cldb.engine.jit.x86.MachineOperand.Immediate;
import cldb.engine.jit.x86.MachineOperand.Pooled;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Appends instructions to a list, and keeps a routine's constants and the room in its frame. */
final class MachineCode {
  static final int VECTOR_BYTES = 32;

  /** Where the code goes to give a batch up. */
  final MachineInstruction giveUp = MachineInstruction.label();

  final List<long[]> constants = new ArrayList<>();
  private final Map<LongBuffer, Pooled> pooled = new HashMap<>();
  private List<MachineInstruction> list = new ArrayList<>();
  private boolean isCold;
  private boolean isLogging;
  private int frameEnd = VectorFrame.FREE;

  /** Has some code go to another list. */
  <T> T into(List<MachineInstruction> other, Supplier<T> writer) {
    List<MachineInstruction> resumed = list;
    boolean wasCold = isCold;
    boolean wasLogging = isLogging;
    list = other;
    isCold = false;
    isLogging = false;
    T result = writer.get();
    list = resumed;
    isCold = wasCold;
    isLogging = wasLogging;
    return result;
  }

  void continueIn(List<MachineInstruction> other) {
    list = other;
  }

  /** Writes code that is only reached at its label, and then goes on here. */
  void aside(MachineInstruction start, boolean isRare, Runnable writer) {
    MachineInstruction after = MachineInstruction.label();
    boolean wasCold = isCold;
    jump(after);
    isCold |= isRare;
    add(start);
    writer.run();
    jump(after);
    isCold = wasCold;
    add(after);
  }

  void logging(Runnable writer) {
    isLogging = true;
    writer.run();
    isLogging = false;
  }

  /** Gives the offset of so many bytes of the frame. */
  int reserve(int bytes) {
    int alignment = Math.min(VECTOR_BYTES, Integer.highestOneBit(bytes));
    int start = frameEnd + alignment - 1 & -alignment;
    frameEnd = start + bytes;
    return start;
  }

  Pooled longs(long... quarters) {
    Pooled known = pooled.get(LongBuffer.wrap(quarters));
    if (known == null) {
      known = new Pooled(constants.size() * VECTOR_BYTES);
      pooled.put(LongBuffer.wrap(quarters), known);
      constants.add(quarters);
    }
    return known;
  }

  Pooled eachLong(long bits) {
    return longs(bits, bits, bits, bits);
  }

  Pooled eachInt(long bits) {
    return eachLong(bits << Integer.SIZE | bits & 0xFFFF_FFFFL);
  }

  /** The ints 0, stride, 2 * stride and so on. */
  Pooled steps(long stride) {
    return ints(lane -> lane * stride);
  }

  Pooled ints(IntToLongFunction ofLane) {
    long[] quarters = new long[4];
    for (int at = 0; at < quarters.length; at++) {
      quarters[at] =
          ofLane.applyAsLong(2 * at + 1) << Integer.SIZE
              | ofLane.applyAsLong(2 * at) & 0xFFFF_FFFFL;
    }
    return longs(quarters);
  }

  void add(MachineInstruction instruction) {
    instruction.isCold = isCold;
    instruction.isLogging = isLogging;
    list.add(instruction);
  }

  MachineInstruction add(
      Mnemonic mnemonic,
      boolean isWide,
      @Nullable Virtual target,
      @Nullable MachineOperand a,
      @Nullable MachineOperand b) {
    MachineInstruction instruction = new MachineInstruction(mnemonic);
    instruction.isWide = isWide;
    instruction.target = target;
    instruction.a = a;
    instruction.b = b;
    add(instruction);
    return instruction;
  }

  Virtual vector(
      Mnemonic mnemonic,
      boolean isWide,
      @Nullable MachineOperand a,
      @Nullable MachineOperand b,
      int immediate) {
    Virtual target = new Virtual(true);
    add(mnemonic, isWide, target, a, b).immediate = immediate;
    return target;
  }

  Virtual vector(Mnemonic mnemonic, MachineOperand b) {
    return vector(mnemonic, true, null, b, MachineInstruction.NO_IMMEDIATE);
  }

  Virtual vector(Mnemonic mnemonic, MachineOperand a, MachineOperand b) {
    return vector(mnemonic, true, a, b, MachineInstruction.NO_IMMEDIATE);
  }

  Virtual vector(Mnemonic mnemonic, @Nullable MachineOperand a, MachineOperand b, int immediate) {
    return vector(mnemonic, true, a, b, immediate);
  }

  Virtual vector(Mnemonic mnemonic, MachineOperand a, MachineOperand b, MachineOperand c) {
    Virtual target = new Virtual(true);
    add(mnemonic, true, target, a, b).c = c;
    return target;
  }

  /** On 128 bits. */
  Virtual half(Mnemonic mnemonic, @Nullable MachineOperand a, MachineOperand b) {
    return vector(mnemonic, false, a, b, MachineInstruction.NO_IMMEDIATE);
  }

  MachineOperand shift(Mnemonic mnemonic, MachineOperand value, int count) {
    return count == 0 ? value : vector(mnemonic, true, value, null, count);
  }

  /** A vector whose lower half is the upper half of this one. */
  Virtual upperHalf(MachineOperand value) {
    return vector(VPERM2I128, value, value, 0x01);
  }

  Virtual joinHalves(MachineOperand lower, MachineOperand upper) {
    return vector(VINSERTI128, lower, upper, 1);
  }

  Virtual scalar(
      Mnemonic mnemonic, boolean isWide, @Nullable MachineOperand a, @Nullable MachineOperand b) {
    Virtual target = new Virtual(false);
    add(mnemonic, isWide, target, a, b);
    return target;
  }

  Virtual scalar(Mnemonic mnemonic, boolean isWide, MachineOperand a, long b) {
    return scalar(mnemonic, isWide, a, new Immediate(b));
  }

  Virtual load(Mnemonic mnemonic, boolean isWide, MachineOperand source) {
    return scalar(mnemonic, isWide, null, source);
  }

  Virtual inRegister(MachineOperand scalar) {
    return scalar instanceof Virtual register ? register : load(MOV, true, scalar);
  }

  Virtual firstLane(MachineOperand vector, boolean isLong) {
    return scalar(isLong ? VMOVQ_OUT : VMOVD_OUT, false, vector, null);
  }

  Virtual broadcast(MachineOperand scalar, boolean isLong) {
    return vector(isLong ? VPBROADCASTQ : VPBROADCASTD, half(isLong ? VMOVQ : VMOVD, null, scalar));
  }

  /** Two vectors of longs, for the lower and the upper lanes. */
  List<MachineOperand> widen(Mnemonic conversion, MachineOperand ints) {
    return List.of(vector(conversion, ints), vector(conversion, upperHalf(ints)));
  }

  /** The low or high word of each long. */
  Virtual narrow(List<MachineOperand> longs, boolean isHigh) {
    return evenOrOdd(longs.getFirst(), longs.getLast(), isHigh);
  }

  /** Every second int of two vectors. */
  Virtual evenOrOdd(MachineOperand first, MachineOperand second, boolean isOdd) {
    return vector(VPERMQ, null, vector(VSHUFPS, first, second, isOdd ? 0xDD : 0x88), 0xD8);
  }

  /** The ints of two vectors by turns. */
  List<MachineOperand> interleave(MachineOperand even, MachineOperand odd) {
    Virtual low = vector(VUNPCKLPS, even, odd);
    Virtual high = vector(VUNPCKHPS, even, odd);
    return List.of(joinHalves(low, high), vector(VPERM2I128, low, high, 0x31));
  }

  /** Swaps the rows and columns of the ints in each half of four vectors. */
  List<MachineOperand> transpose(List<MachineOperand> rows) {
    Virtual low = vector(VUNPCKLPS, rows.get(0), rows.get(1));
    Virtual high = vector(VUNPCKHPS, rows.get(0), rows.get(1));
    Virtual otherLow = vector(VUNPCKLPS, rows.get(2), rows.get(3));
    Virtual otherHigh = vector(VUNPCKHPS, rows.get(2), rows.get(3));
    return List.of(
        vector(VSHUFPS, low, otherLow, 0x44),
        vector(VSHUFPS, low, otherLow, 0xEE),
        vector(VSHUFPS, high, otherHigh, 0x44),
        vector(VSHUFPS, high, otherHigh, 0xEE));
  }

  Virtual not(MachineOperand mask) {
    return vector(VPXOR, mask, eachInt(-1));
  }

  /** A bit for each lane of a mask. */
  Virtual signs(MachineOperand mask) {
    return scalar(VMOVMSKPS, true, mask, null);
  }

  void move(Virtual target, MachineOperand source) {
    add(target.isVector ? VMOVUPS : MOV, true, target, null, source);
  }

  /** Changes a register in place. */
  void update(Mnemonic mnemonic, Virtual register, long operand) {
    add(mnemonic, true, register, register, new Immediate(operand));
  }

  void store(Mnemonic mnemonic, boolean isWide, MachineOperand value, Address to) {
    add(mnemonic, isWide, null, value, to);
  }

  /** Puts a vector into the frame's staging area, from where its lanes can be read one by one. */
  Address stage(MachineOperand vector, int index) {
    int offset = VectorFrame.STAGING + index * VECTOR_BYTES;
    store(VMOVUPS_STORE, true, vector, Address.inFrame(offset));
    return Address.inFrame(offset);
  }

  void branch(
      ConditionCode condition,
      boolean isWide,
      MachineOperand a,
      MachineOperand b,
      MachineInstruction label) {
    MachineInstruction branch = add(JCC, isWide, null, a, b);
    branch.condition = condition;
    branch.destination = label;
  }

  void branch(ConditionCode condition, MachineOperand a, int b, MachineInstruction label) {
    branch(condition, false, a, new Immediate(b), label);
  }

  /** Gives the batch up if any lane that runs is in a mask. */
  void giveUpIfAny(MachineOperand mask, ActiveLanes active) {
    branch(ConditionCode.NOT_EQUAL, signs(active.among(this, mask)), 0, giveUp);
  }

  void requireFuel(MachineInstruction otherwise) {
    branch(
        ConditionCode.LESS, false, Virtual.FUEL, Address.inFrame(VectorFrame.RESERVE), otherwise);
  }

  void jump(MachineInstruction label) {
    add(JMP, false, null, null, null).destination = label;
  }

  /** Writes a loop over the numbers of the bits that are set, of which there must be one. */
  void forEachBit(MachineOperand bits, Consumer<Virtual> body) {
    Virtual left = new Virtual(false);
    move(left, bits);
    MachineInstruction top = MachineInstruction.label();
    add(top);
    body.accept(load(TZCNT, false, left));
    add(AND, false, left, left, scalar(ADD, false, left, -1));
    branch(ConditionCode.NOT_EQUAL, left, 0, top);
  }
}
