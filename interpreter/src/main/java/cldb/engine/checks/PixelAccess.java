package cldb.engine.checks;

import cldb.engine.builtins.image.ImageReads;
import cldb.engine.builtins.image.ImageWrites;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import java.lang.reflect.Method;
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

  /** Whether it takes one component of the colour that a read has left. */
  boolean isComponent() {
    Method method = call.operation().method();
    return method.getDeclaringClass() == ImageReads.class && method.getName().equals("component");
  }

  /** Has {@link UnwrittenPixels} told of a read or a write. */
  void followWith(CodeBuilder code) {
    if (!isRead() && !isWrite()) {
      return;
    }
    Operand x = coordinates().get(0);
    Operand y = coordinates().get(1);
    Operand z = coordinates().get(2);
    if (x.kind() == Kind.F32) {
      code.perform(UnwrittenPixels.class, "readNear", image(), call.arguments().get(1), x, y, z);
    } else {
      code.perform(UnwrittenPixels.class, isWrite() ? "write" : "readAt", image(), x, y, z);
    }
  }

  Operand image() {
    return call.arguments().getFirst();
  }

  /** A write has them after its image, and a read after its sampler. */
  List<Operand> coordinates() {
    int first = isWrite() ? 1 : 2;
    return call.arguments().subList(first, first + AXES);
  }

  /** The four components that a write stores. */
  List<Operand> colour() {
    return call.arguments().subList(1 + AXES, call.arguments().size());
  }
}
