package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ScalarType;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Checks that finite operands give finite results. An operator is checked before it runs, on a copy
 * of its result. A built-in function is checked as a whole, since its inner steps may overflow.
 */
final class NanWeaver implements Weaver {
  private static final int UNREAD = -1;

  private final CodeBuilder code;
  private final Function function;
  private final List<String> builtinNames;

  /** For each register, the index of the last instruction that reads it. */
  private final int[] lastRead;

  private int callStart;

  NanWeaver(CodeBuilder code, Function function, List<String> builtinNames) {
    this.code = code;
    this.builtinNames = builtinNames;
    this.function = function;
    lastRead = new int[function.registers().size()];
    Arrays.fill(lastRead, UNREAD);
    for (int i = 0; i < function.code().size(); i++) {
      for (Operand operand : Instructions.operands(function.code().get(i))) {
        if (operand instanceof Register register) {
          lastRead[register.index()] = i;
        }
      }
    }
    for (Register kept : function.kept()) {
      lastRead[kept.index()] = Integer.MAX_VALUE;
    }
  }

  @Override
  public Instruction before(Instruction instruction) {
    Site site = code.site();
    if (Sites.operatorType(site) == null && !(site.expression() instanceof Expr.Convert)) {
      return instruction;
    }
    if (instruction instanceof Instruction.Compute(_, Opcode opcode, Operand left, Operand right)) {
      switch (opcode) {
        case ADD_F32, ADD_F64 -> operator('+', opcode, left, right);
        case SUB_F32, SUB_F64 -> operator('-', opcode, left, right);
        case MUL_F32, MUL_F64 -> operator('*', opcode, left, right);
        case DIV_F32, DIV_F64 -> operator('/', opcode, left, right);
        case F64_TO_F32 -> narrowing(code.compute(opcode, left), left);
        default -> {}
      }
    } else if (instruction
            instanceof Instruction.Invoke(Register target, Operation round, List<Operand> arguments)
        && target != null
        && isFloating(target)
        && isFloating(arguments.getFirst())) {
      Register copy = code.register(target.kind());
      code.add(new Instruction.Invoke(copy, round, arguments));
      narrowing(copy, arguments.getFirst());
    }
    return instruction;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // the instructions of one call share one Site object
  public void after(Instruction instruction, int index) {
    Site site = code.site();
    if (index + 1 < function.code().size() && function.sites().get(index + 1) == site) {
      return;
    }
    if (site.expression() instanceof Expr.BuiltinCall call
        && call.type().laneType() instanceof ScalarType result
        && result.isFloating()
        && !code.isTerminated()
        && call.arguments().stream().noneMatch(NanWeaver::holdsNonFiniteConstant)) {
      builtin(call.overload().name(), function.code().subList(callStart, index + 1), index);
    }
    callStart = index + 1;
  }

  private void operator(char symbol, Opcode opcode, Operand left, Operand right) {
    Operand result = code.compute(opcode, left, right);
    code.perform(NanOperations.class, "operator", result, left, Constant.of((int) symbol), right);
  }

  private void narrowing(Operand result, Operand value) {
    code.perform(NanOperations.class, "narrowing", result, value);
  }

  /** Its arguments are the registers that it only reads, and its results those read after it. */
  private void builtin(String name, List<Instruction> expansion, int end) {
    Set<Register> inputs = new LinkedHashSet<>();
    Set<Register> written = new LinkedHashSet<>();
    for (Instruction instruction : expansion) {
      if (instruction instanceof Instruction.Load || instruction instanceof Instruction.Atomic) {
        return;
      }
      for (Operand operand : Instructions.operands(instruction)) {
        if (operand instanceof Register register && isFloating(register)) {
          inputs.add(register);
        }
      }
      written.addAll(Instructions.targets(instruction));
    }
    inputs.removeAll(written);
    written.removeIf(register -> !isFloating(register) || lastRead[register.index()] <= end);
    if (!inputs.isEmpty() && !written.isEmpty()) {
      Constant count = Constant.of(inputs.size());
      Constant number = Constant.of(builtinNames.size());
      builtinNames.add(name);
      code.perform(NanOperations.class, "builtin", number, worst(written), worst(inputs), count);
    }
  }

  /** One of these that is not finite, if there is any, as a double. */
  private Operand worst(Set<Register> values) {
    Operand worst = null;
    for (Register value : values) {
      Operand wide = value.kind() == Kind.F32 ? code.compute(Opcode.F32_TO_F64, value) : value;
      worst = worst == null ? wide : code.invoke(NanOperations.class, "worse", worst, wide);
    }
    return Objects.requireNonNull(worst);
  }

  private static boolean holdsNonFiniteConstant(Expr argument) {
    return switch (argument) {
      case Expr.FloatConstant constant -> !Double.isFinite(constant.value());
      case Expr.Splat splat -> holdsNonFiniteConstant(splat.operand());
      case Expr.VectorLiteral vector ->
          vector.parts().stream().anyMatch(NanWeaver::holdsNonFiniteConstant);
      default -> false;
    };
  }

  private static boolean isFloating(Operand operand) {
    return operand.kind() == Kind.F32 || operand.kind() == Kind.F64;
  }
}
