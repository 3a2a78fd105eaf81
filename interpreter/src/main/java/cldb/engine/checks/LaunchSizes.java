package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;

/** Emits the tests of a launch against the {@link CommonLimits}, where its kernel begins. */
final class LaunchSizes {
  private LaunchSizes() {}

  static void check(CodeBuilder code, Function kernel, FunctionDefinition definition) {
    Operand depth = localSize(code, 2);
    Operand area = code.compute(Opcode.MUL_I64, localSize(code, 0), localSize(code, 1));
    limit(code, CommonLimits.GROUP_SIZE, code.compute(Opcode.MUL_I64, area, depth));
    limit(code, CommonLimits.GROUP_DEPTH, depth);
    Operand localBytes = Constant.of(declaredLocalBytes(kernel));
    long constants = 0;
    long parameterBytes = 0;
    int register = 0;
    for (Variable parameter : definition.parameters()) {
      if (parameter.type() instanceof PointerType pointer) {
        Operand size =
            code.invoke(PortabilityOperations.class, "size", kernel.parameters().get(register));
        if (pointer.space() == AddressSpace.LOCAL) {
          localBytes = code.compute(Opcode.ADD_I64, localBytes, size);
        } else if (pointer.space() == AddressSpace.CONSTANT) {
          constants++;
          limit(code, CommonLimits.CONSTANT_BUFFER, size);
        }
      }
      parameterBytes += parameter.type().size();
      register += parameter.type().components();
    }
    limit(code, CommonLimits.LOCAL_MEMORY, localBytes);
    limit(code, CommonLimits.CONSTANT_ARGUMENTS, Constant.of(constants));
    limit(code, CommonLimits.PARAMETER_BYTES, Constant.of(parameterBytes));
  }

  private static long declaredLocalBytes(Function kernel) {
    return kernel.reachable().stream()
        .flatMap(function -> function.memory().stream())
        .filter(variable -> variable.space() == AddressSpace.LOCAL && !variable.name().isEmpty())
        .mapToLong(MemoryVariable::size)
        .sum();
  }

  private static Operand localSize(CodeBuilder code, int dimension) {
    return code.query(Geometry.LOCAL_SIZE, Constant.of(dimension));
  }

  private static void limit(CodeBuilder code, CommonLimits limit, Operand size) {
    code.perform(PortabilityOperations.class, "limit", Constant.of(limit.ordinal()), size);
  }
}
