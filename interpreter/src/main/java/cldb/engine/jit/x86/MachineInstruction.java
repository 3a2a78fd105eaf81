package cldb.engine.jit.x86;

import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction, or the few that stand for it. Its {@link Mnemonic.Form} says what the fields
 * mean.
 */
final class MachineInstruction {
  static final int NO_IMMEDIATE = -1;

  final Mnemonic mnemonic;
  @Nullable Virtual target;
  @Nullable MachineOperand a;
  @Nullable MachineOperand b;
  @Nullable MachineOperand c;

  /** 256 bits of a vector and not 128, or 64 bits of an integer and not 32. */
  boolean isWide;

  int immediate = NO_IMMEDIATE;
  ConditionCode condition = ConditionCode.EQUAL;

  /** The label that it goes to. */
  @Nullable MachineInstruction destination;

  /** Whether it rarely runs, and lies behind the other code. */
  boolean isCold;

  /** Whether it only serves to undo a store. */
  boolean isLogging;

  /** Its place among the instructions, and later among the bytes. */
  int position;

  MachineInstruction(Mnemonic mnemonic) {
    this.mnemonic = mnemonic;
  }

  static MachineInstruction label() {
    return new MachineInstruction(Mnemonic.LABEL);
  }

  /** Replaces the contents of the list. */
  void listReads(List<Virtual> reads) {
    reads.clear();
    add(a, reads);
    add(b, reads);
    add(c, reads);
  }

  private static void add(@Nullable MachineOperand operand, List<Virtual> reads) {
    if (operand instanceof Virtual register) {
      if (!register.isFixed) {
        reads.add(register);
      }
    } else if (operand instanceof Address address) {
      add(address.base(), reads);
      add(address.index(), reads);
    }
  }
}
