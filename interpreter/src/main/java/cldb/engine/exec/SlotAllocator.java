package cldb.engine.exec;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives registers and constants their places in a work-item's slots. Variables, and registers that
 * live across a label, have a slot each. The other temporaries take a free one where they are
 * assigned and give it back at their last use, which keeps the state of a large kernel's parked
 * work-items small.
 */
final class SlotAllocator {
  private static final int UNSEEN = -1;
  private static final int LASTING = Integer.MAX_VALUE;

  private final Map<Long, Integer> constants = new HashMap<>();
  private int count;

  int slotOf(Constant constant) {
    return constants.computeIfAbsent(constant.bits(), _ -> count++);
  }

  long[] template() {
    long[] slots = new long[count];
    constants.forEach((bits, slot) -> slots[slot] = bits);
    return slots;
  }

  void allocate(LinkedFunction linked) {
    Function function = linked.function;
    int[] lastUse = lastUses(function);
    int[] slots = linked.slots;
    for (int register = 0; register < slots.length; register++) {
      slots[register] = lastUse[register] == LASTING ? count++ : UNSEEN;
    }
    linked.callerSlot = count++;
    Deque<Integer> free = new ArrayDeque<>();
    for (int at = 0; at < function.code().size(); at++) {
      Instruction instruction = function.code().get(at);
      List<Register> targets = Instructions.targets(instruction);
      for (Register target : targets) {
        if (slots[target.index()] == UNSEEN) {
          slots[target.index()] = free.isEmpty() ? count++ : free.pop();
        }
      }
      for (List<? extends Operand> used : List.of(targets, Instructions.operands(instruction))) {
        for (Operand operand : used) {
          if (operand instanceof Register register && lastUse[register.index()] == at) {
            lastUse[register.index()] = UNSEEN;
            free.push(slots[register.index()]);
          }
        }
      }
    }
    linked.parameters = new int[function.parameters().size()];
    Arrays.setAll(
        linked.parameters, component -> slots[function.parameters().get(component).index()]);
  }

  private static int[] lastUses(Function function) {
    int[] lastUse = new int[function.registers().size()];
    Arrays.fill(lastUse, UNSEEN);
    function.parameters().forEach(register -> lastUse[register.index()] = LASTING);
    function.kept().forEach(register -> lastUse[register.index()] = LASTING);
    int label = 0;
    for (int at = 0; at < function.code().size(); at++) {
      Instruction instruction = function.code().get(at);
      label = instruction instanceof Label ? at : label;
      for (Operand operand : Instructions.operands(instruction)) {
        if (operand instanceof Register(int index, var _)) {
          lastUse[index] = lastUse[index] < label ? LASTING : Math.max(lastUse[index], at);
        }
      }
      for (Register target : Instructions.targets(instruction)) {
        int last = lastUse[target.index()];
        lastUse[target.index()] = last != UNSEEN && last < label ? LASTING : Math.max(last, at);
      }
    }
    return lastUse;
  }
}
