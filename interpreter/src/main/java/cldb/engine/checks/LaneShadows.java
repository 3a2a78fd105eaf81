package cldb.engine.checks;

import cldb.engine.builtins.lanes.Fold;
import cldb.engine.builtins.lanes.LaneOperations;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import java.util.List;
import java.util.Set;

/** Sends a value's origin from work-item to work-item, on the channel after the value's own. */
record LaneShadows(CodeBuilder code, ShadowRegisters shadows) {
  private static final Class<?> OPERATIONS = LaneOperations.class;

  static boolean handsOver(Instruction.Invoke call) {
    return call.operation().method().getDeclaringClass() == OPERATIONS
        && Set.of("post", "read", "total").contains(call.operation().toString());
  }

  void follow(Instruction.Invoke call) {
    List<Operand> in = call.arguments();
    Operand channel = code.compute(Opcode.ADD_I32, in.getFirst(), Constant.of(1));
    Register target = call.target();
    if (target == null) {
      // A value with some set bytes travels as set, since its type may change on the way.
      Operand own = shadows.of(in.get(2));
      Operand isWhole = code.compute(Opcode.LE_I32, own, Constant.of(UnsetValues.ORIGIN));
      Operand shadow =
          code.compute(
              Opcode.I32_TO_I64, code.select(isWhole, own, Constant.of(UnsetOrigins.INITIALIZED)));
      code.perform(OPERATIONS, "post", channel, in.get(1), shadow);
    } else if (shadows.of(target) instanceof Register shadow) {
      code.move(shadow, in.size() == 2 ? ofRead(channel, in.get(1)) : ofTotal(channel, in));
    }
  }

  /** A value from a lane that an unset number has chosen is unset too. */
  private Operand ofRead(Operand channel, Operand source) {
    Operand posted = code.invoke(OPERATIONS, "read", channel, source);
    Operand ofChoice = shadows.of(source);
    return code.select(ofChoice, ofChoice, code.compute(Opcode.I64_TO_I32, posted));
  }

  private Operand ofTotal(Operand channel, List<Operand> in) {
    Operand[] arguments = in.toArray(new Operand[0]);
    arguments[0] = channel;
    arguments[arguments.length - 2] = Constant.of(Fold.MAX.ordinal());
    arguments[arguments.length - 1] = Constant.of((long) UnsetOrigins.INITIALIZED);
    return code.compute(Opcode.I64_TO_I32, code.invoke(OPERATIONS, "total", arguments));
  }
}
