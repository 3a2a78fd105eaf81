package cldb.engine.checks;

import cldb.engine.builtins.image.ImageReads;
import cldb.engine.builtins.image.ImageWrites;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import java.util.List;

/** Recognizes the operations on images, which touch memory with no load or store. */
record PixelAccess(Instruction.Invoke call) {
  private static final int AXES = 3;

  boolean isWrite() {
    return call.operation().method().getDeclaringClass() == ImageWrites.class;
  }

  boolean isRead() {
    return call.operation().method().getDeclaringClass() == ImageReads.class
        && call.target() == null;
  }

  Operand image() {
    return call.arguments().getFirst();
  }

  /** A write has them after its image, and a read after its sampler. */
  List<Operand> coordinates() {
    int first = isWrite() ? 1 : 2;
    return call.arguments().subList(first, first + AXES);
  }

  /** The four lanes that a write stores. */
  List<Operand> colour() {
    return call.arguments().subList(1 + AXES, call.arguments().size());
  }
}
