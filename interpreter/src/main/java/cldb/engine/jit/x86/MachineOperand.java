package cldb.engine.jit.x86;

import org.jspecify.annotations.Nullable;

/** What an instruction reads. */
sealed interface MachineOperand
    permits Virtual, MachineOperand.Address, MachineOperand.Pooled, MachineOperand.Immediate {
  /** The memory at {@code base + index + displacement}. */
  record Address(Virtual base, @Nullable Virtual index, int displacement)
      implements MachineOperand {
    Address(Virtual base, int displacement) {
      this(base, null, displacement);
    }

    static Address inFrame(int offset) {
      return new Address(Virtual.FRAME, offset);
    }

    Address plus(long bytes) {
      return new Address(base, index, Math.toIntExact(displacement + bytes));
    }
  }

  /** A constant vector, which lies so many bytes after the start of the code. */
  record Pooled(int offset) implements MachineOperand {}

  /** A constant integer. */
  record Immediate(long value) implements MachineOperand {
    boolean fitsInt() {
      return value == (int) value;
    }
  }
}
