package cldb.engine.replay;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.LinkedCode;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.WorkItem;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.engine.replay.Provenance.Began;
import cldb.engine.replay.Provenance.Passage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link Provenance} of each register of one work-item, step by step. A value keeps its
 * own through moves, choices, calls and returns, and a NaN or an infinity through arithmetic too.
 */
final class ValueFlow {
  /** An operand as its step read it. */
  private record Read(Kind kind, long bits, Provenance from) {}

  private final LinkedCode code;
  private final LongFunction<@Nullable Allocation> allocations;
  private final Map<Integer, Provenance> bySlot = new HashMap<>();
  private final Deque<Passage> callers = new ArrayDeque<>();
  private @Nullable Provenance ofArguments;
  private Passage mark;
  private Moment moment;
  private int pc;
  private List<Read> reads = List.of();

  ValueFlow(LinkedCode code, LongFunction<@Nullable Allocation> allocations, Moment now, int pc) {
    this.code = code;
    this.allocations = allocations;
    this.moment = now;
    this.pc = pc;
    this.mark = new Passage(now, code.span(pc));
  }

  /** The work-item is about to take a step. */
  void before(WorkItem item, Moment now) {
    moment = now;
    pc = item.pc();
    if (code.instruction(pc) instanceof Statement statement) {
      mark = new Passage(now, statement.span());
      ofArguments = ofArguments == null ? began(Began.ARGUMENT) : ofArguments;
    }
    LinkedFunction function = code.function(pc);
    reads =
        Instructions.operands(code.instruction(pc)).stream()
            .map(operand -> read(operand, function, item))
            .toList();
  }

  /** It has taken that step, and has not ended. */
  void after(WorkItem item) {
    switch (code.instruction(pc)) {
      case Instruction.Call _ -> {
        LinkedFunction callee = code.function(item.pc());
        pass(callee, callee.function().parameters());
        callers.push(mark);
      }
      case Instruction.Return _ when !callers.isEmpty() -> {
        int call = item.pc() - 1;
        mark = callers.pop();
        pass(code.function(call), Instructions.targets(code.instruction(call)));
      }
      case Instruction instruction -> {
        LinkedFunction function = code.function(pc);
        List<Register> targets = Instructions.targets(instruction);
        for (int component = 0; component < targets.size(); component++) {
          int slot = function.slot(targets.get(component).index());
          bySlot.put(
              slot, result(instruction, component, targets.get(component).kind(), item.get(slot)));
        }
      }
    }
  }

  /** The user has just set a register. */
  void set(int slot, Moment now) {
    bySlot.put(slot, new Provenance(Began.SET, List.of(new Passage(now, mark.span()))));
  }

  Provenance of(int slot) {
    Provenance known = bySlot.get(slot);
    return known != null ? known : ofArguments != null ? ofArguments : began(Began.ARGUMENT);
  }

  /** Of some bytes that the latest step has stored. */
  Provenance ofStored(long pointer, long size) {
    return switch (code.instruction(pc)) {
      case Instruction.Store store -> {
        long start = Pointers.add(reads.getLast().bits(), store.offset());
        int components = store.values().size();
        int first = Math.clamp(distance(start, pointer) / store.cell().size(), 0, components - 1);
        int count = Math.clamp(size / store.cell().size(), 1, components - first);
        List<Read> stored = reads.subList(first, first + count);
        yield stored.stream()
            .filter(component -> NonFinite.of(component.kind(), component.bits()) != NonFinite.NO)
            .findFirst()
            .orElse(stored.getFirst())
            .from();
      }
      case Instruction.Copy copy -> {
        long skipped = Math.max(0, distance(reads.get(0).bits(), pointer));
        yield loaded(
            Pointers.add(reads.get(1).bits(), skipped), Math.min(size, copy.size() - skipped));
      }
      case Instruction.Atomic atomic when atomic.op() == AtomicOp.EXCHANGE -> reads.get(1).from();
      case Instruction.Clear clear -> began(clear.initialized() ? Began.CONSTANT : Began.UNDEFINED);
      default -> began(Began.COMPUTED);
    };
  }

  private Provenance result(Instruction instruction, int component, Kind kind, long bits) {
    return switch (instruction) {
      case Instruction.Move _ -> reads.getFirst().from();
      case Instruction.Select _ -> reads.get(reads.getFirst().bits() != 0 ? 1 : 2).from();
      case Instruction.Undefined _ -> began(Began.UNDEFINED);
      case Instruction.Load load -> {
        int size = load.cell().size();
        yield loaded(
            Pointers.add(reads.getFirst().bits(), load.offset() + (long) component * size), size);
      }
      case Instruction.Atomic _ ->
          loaded(reads.getFirst().bits(), kind == Kind.I64 ? Long.BYTES : Integer.BYTES);
      default -> computed(kind, bits);
    };
  }

  private Provenance computed(Kind kind, long bits) {
    for (Read operand : reads) {
      boolean converts = reads.size() == 1 && isFloating(kind) != isFloating(operand.kind());
      NonFinite result = converts ? NonFinite.ofConverted(kind, bits) : NonFinite.of(kind, bits);
      NonFinite given =
          converts
              ? NonFinite.ofConverted(operand.kind(), operand.bits())
              : NonFinite.of(operand.kind(), operand.bits());
      if (result != NonFinite.NO && result == given) {
        return operand.from();
      }
    }
    return began(Began.COMPUTED);
  }

  private static boolean isFloating(Kind kind) {
    return kind == Kind.F32 || kind == Kind.F64;
  }

  private void pass(LinkedFunction function, List<Register> targets) {
    IntStream.range(0, targets.size())
        .forEach(
            component ->
                bySlot.put(
                    function.slot(targets.get(component).index()),
                    reads.get(component).from().through(mark)));
  }

  private Read read(Operand operand, LinkedFunction function, WorkItem item) {
    return switch (operand) {
      case Constant(Kind kind, long bits) -> new Read(kind, bits, began(Began.CONSTANT));
      case Register(int index, Kind kind) -> {
        int slot = function.slot(index);
        yield new Read(kind, item.get(slot), of(slot).through(mark));
      }
    };
  }

  private Provenance began(Provenance.Source source) {
    return new Provenance(source, List.of(mark));
  }

  private Provenance loaded(long pointer, long size) {
    return began(new Provenance.Loaded(pointer, size, moment));
  }

  /** Two pointers to one place may have different ids, as those of a buffer and its part do. */
  private long distance(long from, long to) {
    return address(to) - address(from);
  }

  private long address(long pointer) {
    Allocation allocation = allocations.apply(pointer);
    return allocation == null ? pointer : allocation.origin() + allocation.offsetOf(pointer);
  }
}
