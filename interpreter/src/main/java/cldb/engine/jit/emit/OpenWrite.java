package cldb.engine.jit.emit;

import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Op;
import org.jspecify.annotations.Nullable;

/**
 * Follows a block's operations from the test of a write to its last component. A write that lies
 * partly outside its allocation must be settled right then, and in the same method.
 */
final class OpenWrite {
  private @Nullable Register address;
  private long bytesLeft;

  /** Whether a test is that of a write which can lie partly outside. */
  static boolean beginsAt(Action.Locate locate) {
    return locate.access().isWrite() && locate.access().size() > 1;
  }

  boolean isOpen() {
    return bytesLeft > 0;
  }

  /** Takes the next operation, and tells whether it ends a write. */
  boolean endsWith(Op op) {
    if (op.action() instanceof Action.Locate locate && beginsAt(locate)) {
      address = op.target();
      bytesLeft = locate.access().size();
      return false;
    }
    if (!isOpen() || op.operands().stream().noneMatch(operand -> operand.equals(address))) {
      return false;
    }
    if (op.action() instanceof Action.Write write) {
      bytesLeft -= write.cell().size();
    } else if (op.action() instanceof Action.Runtime) {
      // An atomic operation, which writes all at once.
      bytesLeft = 0;
    }
    return !isOpen();
  }
}
