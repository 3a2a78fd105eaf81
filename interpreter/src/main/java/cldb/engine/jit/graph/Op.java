package cldb.engine.jit.graph;

import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation of the JVM tier, with one target at most. */
public record Op(Action action, @Nullable Register target, List<Operand> operands) {
  public static Op of(Action action, @Nullable Register target, Operand... operands) {
    return new Op(action, target, List.of(operands));
  }

  public static Op move(Register target, Operand source) {
    return of(Action.Simple.MOVE, target, source);
  }

  /** Whether its result depends on its operands alone. */
  public boolean isPure() {
    return action instanceof Action.Compute
        || action == Action.Simple.MOVE
        || action == Action.Simple.SELECT
        || (action instanceof Action.Invoke invoke && !invoke.operation().isContextual());
  }

  /** Whether it can go when nothing needs its result. */
  boolean isDroppable() {
    return target != null
        && (isPure()
            || action instanceof Action.Read
            || action instanceof Action.Primitive
            || (action instanceof Action.Runtime runtime && runtime.isDroppable()));
  }

  /** About how many bytes of JVM code it takes: its own, and two to load or store each register. */
  public int size() {
    int own = 4;
    if (action instanceof Action.Locate locate) {
      own = (locate.journals() ? 56 : 26) + (locate.access().isWrite() ? 12 : 0);
    } else if (action instanceof Action.Read || action instanceof Action.Write) {
      own = 8;
    } else if (action instanceof Action.Switch cases) {
      own = 16 + 12 * cases.keys().size();
    } else if (action == Action.Simple.POLL) {
      own = 14;
    } else if (action == Action.Simple.SELECT || action instanceof Action.Touch) {
      own = 10;
    }
    return own + 2 * operands.size() + (target == null ? 0 : 2);
  }
}
