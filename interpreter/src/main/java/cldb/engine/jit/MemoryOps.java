package cldb.engine.jit;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.Detour;
import cldb.engine.jit.Addressing.Address;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.memory.Allocation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Translates the instructions that touch memory into tests and raw reads and writes. */
final class MemoryOps {
  /** Copies and clears of up to so many words are spelt out. */
  private static final int MAX_WORDS = Detour.LONGEST_ACCESS / Integer.BYTES;

  private final KernelCompilation compilation;
  private final Emitter code;
  private final Addressing addressing;

  MemoryOps(KernelCompilation compilation, Emitter code, Addressing addressing) {
    this.compilation = compilation;
    this.code = code;
    this.addressing = addressing;
  }

  List<Operand> load(Instruction.Load load, Operand pointer, CodePlace place) {
    Cell cell = load.cell();
    int components = load.targets().size();
    CodePlace.Access access =
        new CodePlace.Access(
            load.offset(), (long) cell.size() * components, load.alignment(), false);
    return read(addressing.locate(pointer, access, place), cell, components);
  }

  void store(Instruction.Store store, List<Operand> values, Operand pointer, CodePlace place) {
    Cell cell = store.cell();
    CodePlace.Access access =
        new CodePlace.Access(
            store.offset(), (long) cell.size() * values.size(), store.alignment(), true);
    write(addressing.locate(pointer, access, place), cell, values);
  }

  void copy(Instruction.Copy copy, Operand destination, Operand source, CodePlace place) {
    long size = copy.size();
    Cell cell = wordFor(size);
    if (size / cell.size() > MAX_WORDS) {
      code.tell(
          GroupMethod.COPY, null, Constant.of(compilation.number(place)), destination, source);
      return;
    }
    Address from =
        addressing.locate(source, new CodePlace.Access(0, size, copy.alignment(), false), place);
    List<Operand> words = read(from, cell, (int) size / cell.size());
    Address to =
        addressing.locate(
            destination, new CodePlace.Access(0, size, copy.alignment(), true), place);
    write(to, cell, words);
  }

  /** Ints rather than longs, so that the floats and ints of a struct can become registers. */
  private static Cell wordFor(long size) {
    return size % Integer.BYTES == 0 ? Cell.I32 : size % Short.BYTES == 0 ? Cell.I16 : Cell.I8;
  }

  void clear(MemoryVariable variable, byte fill) {
    Allocation allocation = compilation.allocation(variable.pointer().bits());
    Operand start = addressing.start(Objects.requireNonNull(allocation));
    Cell cell = wordFor(variable.size());
    long words = variable.size() / cell.size();
    if (words > MAX_WORDS) {
      code.tell(
          GroupMethod.CLEAR, null, start, Constant.of(variable.size()), Constant.of((int) fill));
    } else {
      write(
          new Address(start, 0, allocation),
          cell,
          Collections.nCopies((int) words, Constant.of(fill * 0x01010101)));
    }
  }

  Operand atomic(AtomicOp op, Operand pointer, Operand value, Operand expected, CodePlace place) {
    Kind kind = value.kind();
    Cell cell = kind == Kind.I64 ? Cell.I64 : Cell.I32;
    CodePlace.Access access =
        new CodePlace.Access(0, cell.size(), cell.size(), op != AtomicOp.LOAD);
    Address at = addressing.locate(pointer, access, place);
    boolean unshared = at.allocation() != null && at.allocation().buffer() == null;
    boolean isArithmetic =
        List.of(AtomicOp.ADD, AtomicOp.SUB, AtomicOp.AND, AtomicOp.OR, AtomicOp.XOR).contains(op);
    if (unshared && isArithmetic) {
      // One thread runs the whole group, so nobody else can touch its local memory.
      Operand old = read(at, cell, 1).getFirst();
      write(at, cell, List.of(code.compute(Opcode.of(op.name(), kind), old, value)));
      return old;
    }
    Operand address = code.sum(at.base(), Constant.of(at.displacement()));
    Register old = code.stable(kind);
    if (op == AtomicOp.ADD && kind == Kind.I32) {
      code.tell(GroupMethod.ATOMIC_ADD, old, address, value);
    } else {
      code.tell(
          kind == Kind.I32 ? GroupMethod.ATOMIC_I32 : GroupMethod.ATOMIC_I64,
          old,
          Constant.of(op.ordinal()),
          address,
          value,
          expected);
    }
    return old;
  }

  private List<Operand> read(Address from, Cell cell, int components) {
    List<Operand> values = new ArrayList<>();
    for (long component = 0; component < components; component++) {
      Constant displacement = Constant.of(from.displacement() + component * cell.size());
      values.add(code.value(new Action.Read(cell), cell.kind(), from.base(), displacement));
    }
    return values;
  }

  private void write(Address to, Cell cell, List<Operand> values) {
    for (int component = 0; component < values.size(); component++) {
      Constant displacement = Constant.of(to.displacement() + (long) component * cell.size());
      code.add(Op.of(new Action.Write(cell), null, to.base(), displacement, values.get(component)));
    }
  }
}
