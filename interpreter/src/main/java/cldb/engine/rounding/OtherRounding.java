package cldb.engine.rounding;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.VariableTable;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One of many ways in which a kernel could round: each result that OpenCL leaves open is moved a
 * little. The first two variants move all results up and down, and the others each at random. Every
 * third also flushes denormal floats.
 */
public final class OtherRounding {
  /**
   * How many times the effect of a variant it takes to reach what OpenCL allows, and a bit more.
   */
  public static final double REACH = 4;

  private static final double SHARE_OF_BOUND = 1.5 / REACH;

  private final int variant;
  private final boolean isRelaxed;
  private final Map<Function, Function> rewritten = new HashMap<>();
  private long places;

  /**
   * Makes a variant, counting from 0.
   *
   * @param isRelaxed whether the build allows unsafe math optimizations
   */
  public OtherRounding(int variant, boolean isRelaxed) {
    this.variant = variant;
    this.isRelaxed = isRelaxed;
  }

  /** Rewrites a kernel and all that it calls. */
  public Function rewrite(Function kernel, VariableTable table) {
    for (Function function :
        kernel.reachable().stream().sorted(Comparator.comparingInt(Function::callDepth)).toList()) {
      CodeBuilder code = CodeBuilder.rewriting(function, table);
      for (int i = 0; i < function.code().size(); i++) {
        code.at(function.sites().get(i));
        copy(function.code().get(i), code);
      }
      rewritten.put(function, code.build(function.results()));
    }
    return Objects.requireNonNull(rewritten.get(kernel));
  }

  private void copy(Instruction instruction, CodeBuilder code) {
    switch (instruction) {
      case Instruction.Call call ->
          code.add(
              new Instruction.Call(
                  call.targets(),
                  Objects.requireNonNull(rewritten.get(call.callee())),
                  call.arguments()));
      case Instruction.Compute(Register target, Opcode opcode, Operand left, Operand right)
          when isFloating(left) && !opcode.isUnary() ->
          code.move(
              target, flush(compute(opcode, flush(left, code), flush(right, code), code), code));
      case Instruction.Invoke call
          when call.target() != null
              && isFloating(call.target())
              && accuracy(code.site()).isPresent()
              && !call.operation().method().getName().equals("canonical") -> {
        Register result = code.register(call.target().kind());
        List<Operand> arguments = call.arguments().stream().map(a -> flush(a, code)).toList();
        code.add(new Instruction.Invoke(result, call.operation(), arguments));
        code.move(
            call.target(), flush(near(result, accuracy(code.site()).orElseThrow(), code), code));
      }
      default -> code.add(instruction);
    }
  }

  private Operand compute(Opcode opcode, Operand left, Operand right, CodeBuilder code) {
    if (opcode.result() == Kind.F32 && precision(code.site()) == ScalarType.HALF) {
      return operation("beforeHalf", code, code.compute(opcode, left, right), salt());
    }
    return switch (opcode) {
      case ADD_F32, ADD_F64 -> operation("sum", code, left, right, salt());
      case SUB_F32, SUB_F64 ->
          operation("sum", code, left, code.compute(Opcode.of("NEG", right.kind()), right), salt());
      case MUL_F32, MUL_F64 -> operation("product", code, left, right, salt());
      case DIV_F32, DIV_F64 ->
          near(
              code.compute(opcode, left, right),
              accuracy(code.site()).orElse(Accuracy.DIVISION),
              code);
      default -> code.compute(opcode, left, right);
    };
  }

  private Operand near(Operand result, Accuracy accuracy, CodeBuilder code) {
    Type type = precision(code.site());
    double ulp = type == ScalarType.HALF ? 0x1p-10 : type == ScalarType.FLOAT ? 0x1p-23 : 0x1p-52;
    // Less than a unit would be rounded away.
    double fraction = ulp * Math.max(2, accuracy.ulps() * SHARE_OF_BOUND);
    return operation(
        "near", code, result, real(fraction), real(accuracy.absolute() * SHARE_OF_BOUND), salt());
  }

  private Optional<Accuracy> accuracy(Site site) {
    return site.expression() instanceof Expr.BuiltinCall call
        ? Accuracy.of(call.overload().name(), isRelaxed && precision(site) == ScalarType.FLOAT)
        : Optional.empty();
  }

  /** The type in which the source computes; a built-in function may work in a wider one. */
  private static Type precision(Site site) {
    return switch (site.expression()) {
      case null -> ScalarType.FLOAT;
      case Expr.Update update -> update.computation().componentType();
      case Expr other -> other.type().componentType();
    };
  }

  private Operand flush(Operand value, CodeBuilder code) {
    return variant % 3 == 2 && value.kind() == Kind.F32 ? operation("flushed", code, value) : value;
  }

  /** Differs for each place, since a device may fuse only one side of {@code a * b - a * b}. */
  private Constant salt() {
    long salt =
        switch (variant) {
          case 0 -> RoundingOperations.UP;
          case 1 -> RoundingOperations.DOWN;
          default -> RoundingOperations.mix(((long) variant << Integer.SIZE) + ++places);
        };
    return new Constant(Kind.I64, salt);
  }

  private static Constant real(double value) {
    return new Constant(Kind.F64, Double.doubleToRawLongBits(value));
  }

  private static Operand operation(String name, CodeBuilder code, Operand... arguments) {
    return code.invoke(RoundingOperations.class, name, arguments);
  }

  private static boolean isFloating(Operand operand) {
    return operand.kind() == Kind.F32 || operand.kind() == Kind.F64;
  }
}
