package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.Type;

/**
 * A place in memory.
 *
 * @param offset bytes after the pointer, which loads and stores add for free
 * @param alignment what the source promises of the place, which is little in a packed struct
 */
record Address(Operand pointer, long offset, int alignment) {
  static Address of(MemoryVariable variable) {
    return new Address(variable.pointer(), 0, variable.alignment());
  }

  /** Where a pointer to {@code type} points. */
  static Address of(Operand pointer, Type type) {
    return new Address(pointer, 0, type.alignment());
  }

  Address plus(long bytes) {
    return new Address(pointer, offset + bytes, alignmentAfter(bytes));
  }

  /** Moves by a signed I32 or I64 number of elements. */
  Address indexed(CodeBuilder code, Operand index, long stride) {
    if (index instanceof Constant constant && isSmall(constant.bits()) && isSmall(stride)) {
      long bytes = constant.bits() * stride;
      if (isSmall(offset + bytes)) {
        return plus(bytes);
      }
    }
    return new Address(code.pointerAdd(pointer, index, stride), offset, alignmentAfter(stride));
  }

  /** The address as one pointer. */
  Operand materialize(CodeBuilder code) {
    if (offset == 0) {
      return pointer;
    }
    if (pointer instanceof Constant base) {
      return Constant.of(Pointers.add(base.bits(), offset));
    }
    return code.pointerAdd(pointer, Constant.of(offset), 1);
  }

  /** The alignment that an access of this type must be checked for. */
  int alignmentFor(Type type) {
    return Math.min(alignment, type.alignment());
  }

  private int alignmentAfter(long bytes) {
    return (int) Long.lowestOneBit(bytes | alignment);
  }

  private static boolean isSmall(long number) {
    return number == (int) number;
  }
}
