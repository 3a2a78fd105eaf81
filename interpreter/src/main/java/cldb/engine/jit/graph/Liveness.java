package cldb.engine.jit.graph;

import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which registers hold, at the start of each block, a value that may still be read. It starts from
 * what each block reads before assigning it, and carries that backward until nothing changes.
 */
public final class Liveness {
  /** Only registers that are live somewhere have numbers, which keeps the sets short. */
  private final List<Register> registers = new ArrayList<>();

  private final Map<Register, Integer> numbers = new HashMap<>();
  private final BitSet[] live;

  public Liveness(Unit unit) {
    live = new BitSet[unit.blocks.size()];
    int[] assignedIn = new int[unit.registerCount];
    for (Block block : unit.blocks) {
      live[block.index] = readFirst(block, assignedIn);
    }
    BitSet[] assigned = new BitSet[live.length];
    for (Block block : unit.blocks) {
      assigned[block.index] = new BitSet();
      for (Op op : block.ops) {
        Integer number = op.target() == null ? null : numbers.get(op.target());
        if (number != null) {
          assigned[block.index].set(number);
        }
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : unit.blocks.reversed()) {
        BitSet through = new BitSet();
        block.successors.forEach(successor -> through.or(live[successor.index]));
        through.andNot(assigned[block.index]);
        through.andNot(live[block.index]);
        changed |= !through.isEmpty();
        live[block.index].or(through);
      }
    }
  }

  private BitSet readFirst(Block block, int[] assignedIn) {
    BitSet read = new BitSet();
    for (Op op : block.ops) {
      for (Operand operand : op.operands()) {
        if (operand instanceof Register register
            && assignedIn[register.index()] != block.index + 1) {
          if (numbers.putIfAbsent(register, registers.size()) == null) {
            registers.add(register);
          }
          read.set(numbers.getOrDefault(register, 0));
        }
      }
      if (op.target() != null) {
        assignedIn[op.target().index()] = block.index + 1;
      }
    }
    return read;
  }

  public List<Register> at(Block block) {
    List<Register> found = new ArrayList<>();
    BitSet set = live[block.index];
    for (int number = set.nextSetBit(0); number >= 0; number = set.nextSetBit(number + 1)) {
      found.add(registers.get(number));
    }
    return found;
  }
}
