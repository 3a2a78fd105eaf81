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
import java.util.List;
import java.util.Set;

/**
 * Checks that finite operands give finite results. An operator is checked before it runs, on a copy
 * of its result. A built-in function is checked as a whole, since its inner steps may overflow.
 */
final class NanWeaver implements Weaver {
  private static final int UNREAD = -1;

  private final CodeBuilder code;
  private final Function function;
  private final Literals literals;

  /** For each register, the index of the last instruction that reads it. */
  private final int[] lastRead;

  private int callStart;

  NanWeaver(CodeBuilder code, Function function, Literals literals) {
    this.code = code;
    this.literals = literals;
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
    } else if (instruction instanceof Instruction.Invoke(_, Operation fused, List<Operand> parts)
        && fused.method().getName().equals("fma")) {
      Kind kind = parts.getFirst().kind();
      Operand product = code.compute(Opcode.of("MUL", kind), parts.get(0), parts.get(1));
      operator('+', Opcode.of("ADD", kind), product, parts.get(2));
    } else if (instruction
            instanceof Instruction.Invoke(Register target, Operation round, List<Operand> arguments)
        && target != null
        && FloatFlow.isFloating(target)
        && FloatFlow.isFloating(arguments.getFirst())) {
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
        && call.type().componentType() instanceof ScalarType result
        && result.isFloating()
        && !code.isTerminated()) {
      builtin(call, function.code().subList(callStart, index + 1), index);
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

  /** Checks each result, which is a register read after the call, against its own inputs. */
  private void builtin(Expr.BuiltinCall call, List<Instruction> expansion, int end) {
    boolean hasConstant = call.arguments().stream().anyMatch(Expr.FloatConstant.class::isInstance);
    FloatFlow.inputsOfEach(expansion)
        .forEach(
            (result, inputs) -> {
              if (FloatFlow.isFloating(result)
                  && lastRead[result.index()] > end
                  && (hasConstant || !inputs.isEmpty())) {
                boolean unary = call.arguments().size() == 1 && inputs.size() == 1;
                code.perform(
                    NanOperations.class,
                    "builtin",
                    literals.add(call.overload().name()),
                    worst(Set.of(result)),
                    worst(inputs),
                    Constant.of(unary ? 1 : 0));
              }
            });
  }

  /** One of these that is not finite, if there is any, as a double. */
  private Operand worst(Set<Register> values) {
    Operand worst = null;
    for (Register value : values) {
      Operand wide = value.kind() == Kind.F32 ? code.compute(Opcode.F32_TO_F64, value) : value;
      worst = worst == null ? wide : code.invoke(NanOperations.class, "worse", worst, wide);
    }
    return worst == null ? Constant.zero(Kind.F64) : worst;
  }
}
