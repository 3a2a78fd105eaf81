package cldb.engine.jit.x86;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Gives each virtual register one place for its whole life, which is a stretch of the instructions.
 * Those that are used most for their length choose first; the rest lie in the frame, from where
 * most instructions can read them directly.
 */
final class Allocator {
  private static final int[] GENERAL = {6, 7, 5, 8, 9, 10, 11, 12, 13};
  private static final int[] VECTORS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
  private static final double TURNS_OF_A_LOOP = 6;
  private static final double RARELY = 1.0 / 64;

  private final List<MachineInstruction> code;
  private final List<Virtual> registers = new ArrayList<>();

  Allocator(List<MachineInstruction> code) {
    this.code = code;
  }

  /** Drops the instructions whose results reach no effect. */
  static void dropUnneeded(List<MachineInstruction> code) {
    List<Virtual> reads = new ArrayList<>();
    for (boolean grew = true; grew; ) {
      grew = false;
      for (MachineInstruction instruction : code.reversed()) {
        if (isNeeded(instruction)) {
          instruction.listReads(reads);
          for (Virtual read : reads) {
            grew |= !read.isNeeded;
            read.isNeeded = true;
          }
        }
      }
    }
    code.removeIf(instruction -> !isNeeded(instruction));
  }

  private static boolean isNeeded(MachineInstruction instruction) {
    Virtual target = instruction.target;
    return target == null
        || target.isNeeded
        || target.isFixed
        || instruction.mnemonic.form == Mnemonic.Form.LOCKED;
  }

  /** Takes the frame's room from {@code free} on, and gives the end of what it has taken. */
  int allocate(int free) {
    measureLives();
    List<Virtual> byWorth = new ArrayList<>(registers);
    byWorth.sort((one, other) -> Double.compare(worth(other), worth(one)));
    BitSet[] taken = new BitSet[32];
    Arrays.setAll(taken, _ -> new BitSet());
    for (Virtual register : byWorth) {
      Virtual partner = register.partner;
      if (partner == null
          || partner.physical == Virtual.IN_FRAME
          || !take(register, partner.physical, taken)) {
        for (int physical : register.isVector ? VECTORS : GENERAL) {
          if (take(register, physical, taken)) {
            break;
          }
        }
      }
    }
    return giveHomes(free);
  }

  private static double worth(Virtual register) {
    return register.weight / (register.end - register.start + 1);
  }

  private static boolean take(Virtual register, int physical, BitSet[] taken) {
    BitSet busy = taken[register.isVector ? 16 + physical : physical];
    int next = busy.nextSetBit(register.start);
    if (next >= 0 && next <= register.end) {
      return false;
    }
    busy.set(register.start, register.end + 1);
    register.physical = physical;
    return true;
  }

  private int giveHomes(int free) {
    int end = free;
    PriorityQueue<Virtual> residents = new PriorityQueue<>((one, other) -> one.end - other.end);
    for (Virtual register : registers) {
      if (register.physical != Virtual.IN_FRAME) {
        continue;
      }
      if (!residents.isEmpty() && residents.element().end < register.start) {
        register.home = residents.remove().home;
      } else {
        register.home = end;
        end += MachineCode.VECTOR_BYTES;
      }
      residents.add(register);
    }
    return end;
  }

  /** An instruction reads at twice its place, and writes just after. */
  private void measureLives() {
    List<int[]> loops = new ArrayList<>();
    int[] deeper = new int[code.size() + 1];
    for (int at = 0; at < code.size(); at++) {
      code.get(at).position = at;
    }
    for (MachineInstruction jump : code) {
      MachineInstruction label = jump.destination;
      if (label != null && label.position < jump.position) {
        loops.add(new int[] {2 * label.position, 2 * jump.position});
        deeper[label.position]++;
        deeper[jump.position + 1]--;
      }
    }
    List<Virtual> reads = new ArrayList<>();
    double often = 1;
    for (MachineInstruction instruction : code) {
      int at = instruction.position;
      often *= deeper[at] == 0 ? 1 : Math.pow(TURNS_OF_A_LOOP, deeper[at]);
      double weight = instruction.isCold ? often * RARELY : often;
      instruction.listReads(reads);
      for (Virtual read : reads) {
        mention(read, 2 * at, weight);
      }
      if (instruction.target != null && !instruction.target.isFixed) {
        mention(instruction.target, 2 * at + 1, weight);
        pair(instruction.target, instruction);
      }
    }
    // What comes into a loop from before it must outlast its last turn. Inner loops end first.
    for (int[] loop : loops) {
      for (Virtual register : registers) {
        if (register.start >= loop[0]) {
          break;
        }
        register.end = register.end >= loop[0] ? Math.max(register.end, loop[1]) : register.end;
      }
    }
  }

  private void mention(Virtual register, int position, double weight) {
    if (register.start < 0) {
      register.start = position;
      registers.add(register);
    }
    register.end = position;
    register.weight += weight;
  }

  /** A copy costs nothing between two that share a register, and neither does a sum in place. */
  private static void pair(Virtual target, MachineInstruction instruction) {
    MachineOperand source =
        switch (instruction.mnemonic.form) {
          case UNARY, LOAD -> instruction.b;
          case ARITHMETIC, SCALAR_SHIFT -> instruction.a;
          case FUSED -> instruction.c;
          default -> null;
        };
    if (source instanceof Virtual other && other.isVector == target.isVector && !other.isFixed) {
      target.partner = other;
      other.partner = target;
    }
  }
}
