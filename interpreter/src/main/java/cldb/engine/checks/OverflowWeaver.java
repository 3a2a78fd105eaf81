package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;

/** Checks the operators that the source applies to int and long. */
record OverflowWeaver(CodeBuilder code) implements Weaver {
  @Override
  public Instruction before(Instruction instruction) {
    Type type = Sites.operatorType(code.site());
    if (instruction instanceof Instruction.Compute compute
        && (type == ScalarType.INT || type == ScalarType.LONG)) {
      switch (compute.opcode()) {
        case ADD_I32, ADD_I64 -> check("add", compute.left(), compute.right());
        case SUB_I32, SUB_I64 -> check("subtract", compute.left(), compute.right());
        case MUL_I32, MUL_I64 -> check("multiply", compute.left(), compute.right());
        case DIV_I32, DIV_I64 -> check("divide", compute.left(), compute.right());
        case NEG_I32, NEG_I64 ->
            check("subtract", Constant.zero(compute.left().kind()), compute.left());
        default -> {}
      }
    }
    return instruction;
  }

  private void check(String operation, Operand left, Operand right) {
    code.perform(OverflowOperations.class, operation, left, right);
  }
}
