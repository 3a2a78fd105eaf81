package cldb.engine.jit.lift;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Emitter;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewPrimitiveArrayInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Follows the JVM instructions of one call from first to last. The stack holds operands, arrays of
 * them, and comparisons that a branch has yet to test. Locals are variables, and so is whatever
 * lies on the stack at a jump.
 */
final class MethodLifter {
  /** The JDK's functions keep a few numbers in arrays. */
  private static final int LONGEST_ARRAY = 3;

  private final Lifter lifter;
  private final Emitter code;
  private final Map<Integer, Register> locals = new HashMap<>();
  private final Map<Integer, Operand[]> arrays = new HashMap<>();
  private final Map<Label, Landing> landings = new HashMap<>();
  private final Set<Label> passed = new HashSet<>();
  private final Block exit = new Block();
  private final Register result;
  private List<Object> stack = new ArrayList<>();
  private boolean returns;

  private record Landing(Block block, List<Register> stack) {}

  /** The result of LCMP, FCMPL and their kin. */
  private record Ordering(Operand left, Operand right, boolean nanIsGreater) {}

  MethodLifter(Lifter lifter, MethodTypeDesc type, List<Object> arguments) {
    this.lifter = lifter;
    code = lifter.code;
    TypeKind returned = TypeKind.from(type.returnType());
    result = code.variable(returned == TypeKind.VOID ? Kind.I32 : kindOf(returned));
    int slot = 0;
    for (int at = 0; at < arguments.size(); at++) {
      store(slot, arguments.get(at));
      slot += TypeKind.from(type.parameterType(at)).slotSize();
    }
  }

  static Kind kindOf(TypeKind type) {
    return switch (type.asLoadable()) {
      case INT -> Kind.I32;
      case LONG -> Kind.I64;
      case FLOAT -> Kind.F32;
      case DOUBLE -> Kind.F64;
      default -> throw new Lifter.DeadEnd();
    };
  }

  Operand lift(CodeModel body) {
    if (!body.exceptionHandlers().isEmpty()) {
      throw new Lifter.DeadEnd();
    }
    for (CodeElement element : body) {
      try {
        if (element instanceof LabelTarget target) {
          land(target.label());
        } else if (element instanceof Instruction instruction && code.isOpen()) {
          lift(instruction);
        }
      } catch (Lifter.DeadEnd _) {
        lifter.endWay();
      }
    }
    if (!returns) {
      throw new Lifter.DeadEnd();
    }
    code.begin(exit);
    return code.snapshot(result);
  }

  private void land(Label label) {
    if (code.isOpen()) {
      try {
        code.jump(blockAt(label));
      } catch (Lifter.DeadEnd _) {
        lifter.endWay();
      }
    }
    passed.add(label);
    Landing landing = landings.get(label);
    if (landing != null) {
      code.begin(landing.block);
      stack = new ArrayList<>();
      landing.stack.forEach(variable -> stack.add(code.snapshot(variable)));
    }
  }

  /** Leaves the stack where the code at a label finds it. */
  private Block blockAt(Label label) {
    Landing landing = landings.get(label);
    if (landing == null && !passed.contains(label)) {
      landing = new Landing(new Block(), new ArrayList<>());
      for (Object value : stack) {
        landing.stack.add(code.variable(number(value).kind()));
      }
      landings.put(label, landing);
    }
    if (landing == null) {
      throw new Lifter.DeadEnd();
    }
    for (int at = 0; at < stack.size(); at++) {
      code.assign(landing.stack.get(at), number(stack.get(at)));
    }
    return landing.block;
  }

  private static Operand number(Object value) {
    if (value instanceof Operand operand) {
      return operand;
    }
    throw new Lifter.DeadEnd();
  }

  private Operand pop() {
    return number(stack.removeLast());
  }

  private Register local(int slot, Kind kind) {
    return locals.computeIfAbsent(
        slot * Kind.values().length + kind.ordinal(), _ -> code.variable(kind));
  }

  /** A local holds one array for good, since no way knows which way came before it. */
  private void store(int slot, Object value) {
    if (!(value instanceof Operand[] array)) {
      code.assign(local(slot, number(value).kind()), number(value));
    } else if (arrays.putIfAbsent(slot, array) != null) {
      throw new Lifter.DeadEnd();
    }
  }

  private void lift(Instruction instruction) {
    switch (instruction) {
      case LoadInstruction load ->
          stack.add(
              load.typeKind() == TypeKind.REFERENCE
                  ? Objects.requireNonNull(arrays.get(load.slot()))
                  : code.snapshot(local(load.slot(), kindOf(load.typeKind()))));
      case StoreInstruction store -> store(store.slot(), stack.removeLast());
      case IncrementInstruction add -> {
        Register counter = local(add.slot(), Kind.I32);
        code.assign(counter, code.compute(Opcode.ADD_I32, counter, Constant.of(add.constant())));
      }
      case ConstantInstruction constant -> stack.add(constant(constant.constantValue()));
      case OperatorInstruction operator -> operate(operator);
      case ConvertInstruction convert -> stack.add(code.compute(conversion(convert), pop()));
      case BranchInstruction branch -> branch(branch);
      case TableSwitchInstruction table -> choose(table.cases(), table.defaultTarget());
      case LookupSwitchInstruction lookup -> choose(lookup.cases(), lookup.defaultTarget());
      case ReturnInstruction leave -> {
        code.assign(result, leave.typeKind() == TypeKind.VOID ? Constant.of(0) : pop());
        code.jump(exit);
        returns = true;
      }
      case InvokeInstruction call when call.opcode() == java.lang.classfile.Opcode.INVOKESTATIC ->
          call(call);
      case FieldInstruction field when field.opcode() == java.lang.classfile.Opcode.GETSTATIC ->
          stack.add(StaticFields.read(Lifter.load(field.owner()), field.name().stringValue()));
      case StackInstruction _ -> rearrange(instruction.opcode().name());
      default -> useArray(instruction);
    }
  }

  private static Constant constant(ConstantDesc value) {
    return switch (value) {
      case Integer number -> Constant.of(number.intValue());
      case Long number -> Constant.of(number.longValue());
      case Float number -> Constant.of(number.floatValue());
      case Double number -> Constant.of(number.doubleValue());
      default -> throw new Lifter.DeadEnd();
    };
  }

  private static Opcode conversion(ConvertInstruction convert) {
    return switch (convert.toType()) {
      case BYTE -> Opcode.SIGN_EXTEND_8;
      case SHORT -> Opcode.SIGN_EXTEND_16;
      case CHAR -> Opcode.ZERO_EXTEND_16;
      default -> Opcode.of(kindOf(convert.fromType()) + "_TO", kindOf(convert.toType()));
    };
  }

  private void operate(OperatorInstruction operator) {
    String family = operator.opcode().name().substring(1);
    Operand right = pop();
    if (family.equals("NEG")) {
      stack.add(code.compute(Opcode.of(family, right.kind()), right));
      return;
    }
    Operand left = pop();
    if (family.startsWith("CMP")) {
      stack.add(new Ordering(left, right, family.endsWith("G")));
    } else if (family.equals("REM") && (left.kind() == Kind.F32 || left.kind() == Kind.F64)) {
      throw new Lifter.DeadEnd();
    } else {
      stack.add(code.compute(Opcode.of(family, left.kind()), left, right));
    }
  }

  private void branch(BranchInstruction branch) {
    String name = branch.opcode().name();
    if (name.startsWith("GOTO")) {
      code.jump(blockAt(branch.target()));
      return;
    }
    Ordering compared;
    if (stack.getLast() instanceof Ordering ordering) {
      stack.removeLast();
      compared = ordering;
    } else {
      Operand right = name.startsWith("IF_") ? pop() : Constant.of(0);
      compared = new Ordering(pop(), right, false);
    }
    Operand holds = test(compared, name.substring(name.length() - 2));
    Block onward = new Block();
    code.branch(holds, blockAt(branch.target()), onward);
    code.begin(onward);
  }

  /** A test that a NaN passes is the opposite of one that it fails. */
  private Operand test(Ordering compared, String relation) {
    boolean isGreater = relation.startsWith("G");
    boolean isOrder = isGreater || relation.startsWith("L");
    boolean negates = isOrder && isGreater == compared.nanIsGreater;
    String family = !isOrder ? relation : relation.endsWith("E") != negates ? "LE" : "LT";
    Opcode opcode = Opcode.of(family, compared.left.kind());
    Operand holds =
        isGreater != negates
            ? code.compute(opcode, compared.right, compared.left)
            : code.compute(opcode, compared.left, compared.right);
    return negates ? code.compute(Opcode.XOR_I32, holds, Constant.of(1)) : holds;
  }

  private void choose(List<SwitchCase> cases, Label otherwise) {
    Operand value = pop();
    for (SwitchCase each : cases) {
      Block onward = new Block();
      code.branch(
          code.compute(Opcode.EQ_I32, value, Constant.of(each.caseValue())),
          blockAt(each.target()),
          onward);
      code.begin(onward);
    }
    code.jump(blockAt(otherwise));
  }

  private void call(InvokeInstruction call) {
    MethodTypeDesc type = call.typeSymbol();
    List<Object> top = stack.subList(stack.size() - type.parameterCount(), stack.size());
    List<Object> arguments = List.copyOf(top);
    top.clear();
    Operand value =
        lifter.call(Lifter.load(call.owner()), call.name().stringValue(), type, arguments);
    if (!type.returnType().equals(ConstantDescs.CD_void)) {
      stack.add(value);
    }
  }

  private void rearrange(String name) {
    Object top = stack.getLast();
    boolean isLong =
        top instanceof Operand operand
            && (operand.kind() == Kind.I64 || operand.kind() == Kind.F64);
    if (name.equals(isLong ? "DUP2" : "DUP")) {
      stack.add(top);
    } else if (name.equals(isLong ? "POP2" : "POP")) {
      stack.removeLast();
    } else {
      throw new Lifter.DeadEnd();
    }
  }

  private void useArray(Instruction instruction) {
    if (instruction instanceof NewPrimitiveArrayInstruction made
        && pop() instanceof Constant length
        && length.bits() <= LONGEST_ARRAY) {
      Register[] cells = new Register[(int) length.bits()];
      for (int at = 0; at < cells.length; at++) {
        cells[at] = code.variable(kindOf(made.typeKind()));
        code.assign(cells[at], Constant.zero(cells[at].kind()));
      }
      stack.add(cells);
    } else if (instruction instanceof ArrayLoadInstruction) {
      Operand index = pop();
      Operand[] cells = (Operand[]) stack.removeLast();
      Operand value = code.snapshot(cells[0]);
      for (int at = 1; at < cells.length; at++) {
        value =
            code.value(
                Action.Simple.SELECT,
                value.kind(),
                code.compute(Opcode.EQ_I32, index, Constant.of(at)),
                cells[at],
                value);
      }
      stack.add(value);
    } else if (instruction instanceof ArrayStoreInstruction store
        && store.typeKind().asLoadable() == store.typeKind()) {
      Operand value = pop();
      if (!(pop() instanceof Constant index && stack.removeLast() instanceof Register[] cells)) {
        throw new Lifter.DeadEnd();
      }
      code.assign(cells[(int) index.bits()], value);
    } else {
      throw new Lifter.DeadEnd();
    }
  }
}
