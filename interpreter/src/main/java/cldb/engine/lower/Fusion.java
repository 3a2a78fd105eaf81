package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.frontend.profile.DeviceArithmetic.Fusing;
import cldb.frontend.tree.BinaryOperator;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one operation of a sum and a product, as the played device's compiler would. It looks back
 * through the code so far for the instruction that made an operand. Of two products it takes, like
 * clang, the left one, and one of this statement before an earlier one.
 */
final class Fusion {
  /** How many instructions before its use a variable may have been given a product. */
  private static final int REACH = 256;

  /** A product, or its negation, that was computed at this index of the code. */
  private record Product(
      int at, Instruction.Compute instruction, boolean negated, boolean earlier) {}

  private final CodeBuilder code;
  private final VariableHomes variables;
  private final Fusing fusing;

  /** For the product of an earlier statement, the choices between a fused and a plain sum. */
  private final IdentityHashMap<Instruction, List<Instruction>> choices = new IdentityHashMap<>();

  private final Set<Instruction> ownCode = Collections.newSetFromMap(new IdentityHashMap<>());

  Fusion(CodeBuilder code, VariableHomes variables, Fusing fusing) {
    this.code = code;
    this.variables = variables;
    this.fusing = fusing;
  }

  /** Like {@link OperatorLowering#binary}. */
  List<Operand> binary(
      BinaryOperator operator, Type type, List<Operand> left, List<Operand> right) {
    Type component = type.componentType();
    if (fusing == Fusing.NEVER
        || (operator != BinaryOperator.ADD && operator != BinaryOperator.SUBTRACT)
        || (component != ScalarType.FLOAT && component != ScalarType.DOUBLE)) {
      return OperatorLowering.binary(code, operator, type, left, right);
    }
    List<Operand> sums = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      sums.add(sum(left.get(i), right.get(i), operator == BinaryOperator.SUBTRACT));
    }
    return sums;
  }

  private Operand sum(Operand left, Operand right, boolean subtracts) {
    Opcode plain = Opcode.of(subtracts ? "SUB" : "ADD", left.kind());
    Product first = productIn(left);
    Product second = first != null && !first.earlier ? null : productIn(right);
    boolean onRight = second != null && (first == null || !second.earlier);
    Product product = onRight ? second : first;
    if (product == null) {
      return code.compute(plain, left, right);
    }
    Operand b = asItWas(product.instruction.right(), product.at);
    Operand a = asItWas(product.instruction.left(), product.at);
    int start = code.instructions().size();
    Operand fused =
        code.invoke(
            Math.class,
            "fma",
            negatedIf(product.negated != (onRight && subtracts), a),
            b,
            onRight ? left : negatedIf(subtracts, right));
    if (!product.earlier) {
      return fused;
    }
    // At a stop in between, the user may have given the variable another value.
    Operand made = negatedIf(product.negated, code.compute(product.instruction.opcode(), a, b));
    Operand held = bits(onRight ? right : left);
    Operand isSame = code.compute(Opcode.of("EQ", held.kind()), held, bits(made));
    Operand sum = code.select(isSame, fused, code.compute(plain, left, right));
    List<Instruction> past = code.instructions();
    ownCode.addAll(past.subList(start, past.size()));
    choices.computeIfAbsent(product.instruction, _ -> new ArrayList<>()).add(past.getLast());
    return sum;
  }

  /** Ends the function. A variable's product that must be rounded anyway is not fused after all. */
  void finish() {
    Set<Instruction> undone = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Instruction> all = code.instructions();
    for (int at = 0; at < all.size() && !choices.isEmpty(); at++) {
      List<Instruction> sums = choices.get(all.get(at));
      if (sums != null && hasOtherUse(at)) {
        undone.addAll(sums);
      } else if (all.get(at) instanceof Instruction.Select choice && undone.contains(choice)) {
        code.replace(at, new Instruction.Move(choice.target(), choice.ifFalse()));
      }
    }
  }

  private boolean hasOtherUse(int product) {
    List<Instruction> all = code.instructions();
    Set<Operand> holders = new HashSet<>(Instructions.targets(all.get(product)));
    for (Instruction later : all.subList(product + 1, Math.min(all.size(), product + 2 * REACH))) {
      boolean reads = !Collections.disjoint(holders, Instructions.operands(later));
      boolean passesOn =
          later instanceof Instruction.Move
              || (later instanceof Instruction.Compute compute && is(compute, "NEG"));
      if (reads && !passesOn && !ownCode.contains(later)) {
        return true;
      }
      Instructions.targets(later).forEach(reads && passesOn ? holders::add : holders::remove);
    }
    return false;
  }

  private @Nullable Product productIn(Operand operand) {
    List<Instruction> past = code.instructions();
    Operand wanted = operand;
    boolean negated = false;
    boolean earlier = false;
    boolean joined = false;
    for (int at = past.size() - 1; at >= 0 && wanted instanceof Register; at--) {
      Instruction instruction = past.get(at);
      earlier |= instruction instanceof Statement;
      joined |= instruction instanceof Label;
      if ((earlier && fusing != Fusing.STATEMENTS)
          || ((earlier || variables.owns(wanted)) && (joined || past.size() - at > REACH))) {
        return null;
      }
      if (!Instructions.targets(instruction).contains(wanted)) {
        continue;
      }
      // Beyond a label, a move may be that of only one arm of a choice.
      if (instruction instanceof Instruction.Move move && !joined) {
        wanted = move.source();
      } else if (instruction instanceof Instruction.Compute compute && is(compute, "NEG")) {
        wanted = compute.left();
        negated = !negated;
      } else {
        return instruction instanceof Instruction.Compute compute
                && is(compute, "MUL")
                && isOperator(at)
            ? new Product(at, compute, negated, earlier)
            : null;
      }
    }
    return null;
  }

  /** Built-in functions and assembly decide their own rounding. */
  private boolean isOperator(int at) {
    Expr made = code.siteAt(at).expression();
    return made instanceof Expr.Binary || made instanceof Expr.Update;
  }

  /** The value that a factor had at the product, which later code may have overwritten. */
  private Operand asItWas(Operand factor, int at) {
    if (!variables.owns(factor)) {
      return factor;
    }
    List<Instruction> past = code.instructions();
    for (Instruction later : past.subList(at, past.size())) {
      if (later instanceof Statement || Instructions.targets(later).contains(factor)) {
        return code.copyBefore(at, factor);
      }
    }
    return factor;
  }

  private Operand negatedIf(boolean negate, Operand value) {
    return negate ? code.compute(Opcode.of("NEG", value.kind()), value) : value;
  }

  private Operand bits(Operand value) {
    return code.compute(value.kind() == Kind.F32 ? Opcode.F32_TO_BITS : Opcode.F64_TO_BITS, value);
  }

  private static boolean is(Instruction.Compute compute, String family) {
    return compute.opcode() == Opcode.of(family, compute.target().kind());
  }
}
