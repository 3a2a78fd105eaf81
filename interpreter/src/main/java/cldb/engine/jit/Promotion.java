package cldb.engine.jit;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.memory.Pointers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Moves private variables from memory into registers, one for every four bytes. After inlining,
 * many a struct or array is only reached at constant offsets, and its pointer is not needed any
 * more.
 *
 * <p>A first walk rules out each variable whose address or pointer is used in any other way, or
 * that is read or written in less than whole words. A second rewrites the accesses to the others.
 */
final class Promotion {
  private static final int WORD = Integer.BYTES;

  /** The private variable, by id, that each address is the start of. */
  private final Map<Operand, Integer> starts = new HashMap<>();

  private final Set<Integer> needMemory = new HashSet<>();

  /** By the pointer to their bytes. */
  private final Map<Long, Register> words = new LinkedHashMap<>();

  private final Set<Long> floats = new HashSet<>();

  void noteStartOf(Operand address, int variable) {
    starts.put(address, variable);
  }

  /** Notes that a value, which may be a pointer, is used as a number. */
  void escapes(Operand value) {
    if (value instanceof Constant constant && constant.kind() == Kind.I64) {
      needMemory.add(Pointers.id(constant.bits()));
    }
  }

  /** For a unit that has been cleaned up. Tells whether anything changed. */
  boolean run(Unit unit, Invariants invariants) {
    for (Block block : starts.isEmpty() ? List.<Block>of() : unit.blocks) {
      block.ops.forEach(this::survey);
    }
    starts.values().removeAll(needMemory);
    if (starts.isEmpty()) {
      return false;
    }
    Emitter code = new Emitter(unit, invariants);
    for (Block block : unit.blocks) {
      List<Op> old = block.ops;
      block.ops = new ArrayList<>();
      code.into(block.ops, () -> old.forEach(op -> rewrite(code, op)));
    }
    List<Op> zeroing = new ArrayList<>();
    words.values().forEach(word -> zeroing.add(Op.move(word, Constant.zero(word.kind()))));
    unit.blocks.getFirst().ops.addAll(0, zeroing);
    return true;
  }

  private void survey(Op op) {
    int size =
        op.action() instanceof Action.Read read
            ? read.cell().size()
            : op.action() instanceof Action.Write write ? write.cell().size() : 0;
    for (int index = 0; index < op.operands().size(); index++) {
      Operand operand = op.operands().get(index);
      escapes(operand);
      Integer variable = starts.get(operand);
      if (variable == null) {
        continue;
      }
      if (index > 0 || size < WORD || placeOf(op) % WORD != 0) {
        needMemory.add(variable);
      } else if (valueOf(op).kind() == Kind.F32) {
        floats.add(placeOf(op));
      }
    }
  }

  private long placeOf(Op access) {
    int variable = Objects.requireNonNull(starts.get(access.operands().getFirst()));
    return Pointers.start(variable) + ((Constant) access.operands().get(1)).bits();
  }

  private static Operand valueOf(Op access) {
    return access.target() != null ? access.target() : access.operands().getLast();
  }

  private void rewrite(Emitter code, Op op) {
    if (op.operands().isEmpty() || !starts.containsKey(op.operands().getFirst())) {
      code.add(op);
      return;
    }
    Register low = word(code, placeOf(op));
    Operand value = valueOf(op);
    boolean isWide = value.kind() == Kind.I64 || value.kind() == Kind.F64;
    Register high = isWide ? word(code, placeOf(op) + WORD) : low;
    Constant half = Constant.of(Integer.SIZE);
    if (op.target() == null) {
      code.assign(low, as(code, value, low.kind()));
      if (isWide) {
        Operand upper = code.compute(Opcode.SHR_I64, code.toBits(value), half);
        code.assign(high, code.fromBits(upper, high.kind()));
      }
    } else if (isWide) {
      Operand lower = code.compute(Opcode.U32_TO_I64, as(code, low, Kind.I32));
      Operand upper = code.compute(Opcode.SHL_I64, code.toBits(high), half);
      code.assign(op.target(), as(code, code.compute(Opcode.OR_I64, lower, upper), value.kind()));
    } else {
      code.assign(op.target(), as(code, low, value.kind()));
    }
  }

  private Register word(Emitter code, long place) {
    return words.computeIfAbsent(
        place, _ -> code.variable(floats.contains(place) ? Kind.F32 : Kind.I32));
  }

  /** The same bits, or the low half of them. */
  private static Operand as(Emitter code, Operand value, Kind kind) {
    if (value.kind() == Kind.F32 && kind == Kind.I32) {
      return code.compute(Opcode.F32_TO_BITS, value);
    }
    if (value.kind() == Kind.I32 && kind == Kind.F32) {
      return code.compute(Opcode.F32_FROM_BITS, value);
    }
    return value.kind() == kind ? value : code.fromBits(code.toBits(value), kind);
  }
}
