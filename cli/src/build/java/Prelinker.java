import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Turns a class's switches on types, and a record's {@code equals} and {@code hashCode}, into plain
 * methods. The JVM would generate a class for each at its first use, which the AOT cache does not
 * keep, and which takes a tenth of a short run.
 */
final class Prelinker implements ClassTransform {
  private static final int HELPER =
      ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;

  private final ClassDesc owner;
  private final boolean isInterface;
  private final List<InvokeDynamicInstruction> replaced = new ArrayList<>();

  Prelinker(ClassModel model) {
    owner = model.thisClass().asSymbol();
    isInterface = (model.flags().flagsMask() & ClassFile.ACC_INTERFACE) != 0;
  }

  static boolean changes(ClassModel model) {
    return model.methods().stream().anyMatch(Prelinker::changes);
  }

  private static boolean changes(MethodModel method) {
    return method.code().stream()
        .flatMap(code -> code.elementStream())
        .anyMatch(Prelinker::isReplaced);
  }

  private static boolean isReplaced(CodeElement element) {
    if (!(element instanceof InvokeDynamicInstruction call)) {
      return false;
    }
    return switch (call.bootstrapMethod().owner().displayName() + "." + call.name()) {
      case "ObjectMethods.equals", "ObjectMethods.hashCode" -> true;
      case "SwitchBootstraps.typeSwitch" ->
          !call.typeSymbol().parameterType(0).isPrimitive()
              && call.bootstrapArgs().stream()
                  .allMatch(
                      label ->
                          label instanceof ClassDesc type
                              ? !type.isPrimitive()
                              : label instanceof DynamicConstantDesc<?> constant
                                  && constant.constantType().equals(describe(Enum.EnumDesc.class)));
      default -> false;
    };
  }

  @Override
  public void accept(ClassBuilder builder, ClassElement element) {
    if (element instanceof MethodModel method && changes(method)) {
      builder.transformMethod(method, MethodTransform.transformingCode(this::replace));
    } else {
      builder.with(element);
    }
  }

  private void replace(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeDynamicInstruction call && isReplaced(call)) {
      replaced.add(call);
      code.invokestatic(owner, helperName(replaced.size() - 1), call.typeSymbol(), isInterface);
    } else {
      code.with(element);
    }
  }

  private String helperName(int number) {
    return replaced.get(number).name() + "$" + number;
  }

  @Override
  public void atEnd(ClassBuilder builder) {
    for (int number = 0; number < replaced.size(); number++) {
      InvokeDynamicInstruction call = replaced.get(number);
      builder.withMethodBody(
          helperName(number),
          call.typeSymbol(),
          HELPER,
          code -> {
            switch (call.name().stringValue()) {
              case "equals" -> writeEquals(code, components(call));
              case "hashCode" -> writeHashCode(code, components(call));
              default -> writeSwitch(code, call.bootstrapArgs());
            }
          });
    }
  }

  /** Their getters follow the record's class and their names. */
  private static List<DirectMethodHandleDesc> components(InvokeDynamicInstruction call) {
    return call.bootstrapArgs().stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
  }

  /** Gives the number of the first case that fits, from the second argument on; -1 for null. */
  private static void writeSwitch(CodeBuilder code, List<ConstantDesc> cases) {
    Label present = code.newLabel();
    code.aload(0).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
    for (int number = 0; number < cases.size(); number++) {
      Label next = code.newLabel();
      if (cases.get(number) instanceof DynamicConstantDesc<?> constant) {
        // An enum's constant is made from its class and its name, and the class from its name.
        var maker = (DynamicConstantDesc<?>) constant.bootstrapArgs()[1];
        ClassDesc type = ClassDesc.of((String) maker.bootstrapArgs()[1]);
        code.aload(0).getstatic(type, (String) constant.bootstrapArgs()[2], type).if_acmpne(next);
      } else {
        code.aload(0).instanceOf((ClassDesc) cases.get(number)).ifeq(next);
      }
      code.iload(1).loadConstant(number).if_icmpgt(next);
      code.loadConstant(number).ireturn().labelBinding(next);
    }
    code.loadConstant(cases.size()).ireturn();
  }

  private void writeEquals(CodeBuilder code, List<DirectMethodHandleDesc> components) {
    Label same = code.newLabel();
    Label differs = code.newLabel();
    code.aload(0).aload(1).if_acmpeq(same);
    code.aload(1).instanceOf(owner).ifeq(differs);
    // The JDK's order: the last component first.
    for (DirectMethodHandleDesc component : components.reversed()) {
      ClassDesc type = component.invocationType().returnType();
      code.aload(0).getfield(owner, component.methodName(), type);
      code.aload(1).checkcast(owner).getfield(owner, component.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(boxOf(type), "compare", MethodTypeDesc.of(CD_int, type, type));
        code.ifne(differs);
      } else {
        MethodTypeDesc test = MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object);
        code.invokestatic(describe(Objects.class), "equals", test).ifeq(differs);
      }
    }
    code.labelBinding(same).iconst_1().ireturn().labelBinding(differs).iconst_0().ireturn();
  }

  private void writeHashCode(CodeBuilder code, List<DirectMethodHandleDesc> components) {
    code.iconst_0();
    for (DirectMethodHandleDesc component : components) {
      ClassDesc type = component.invocationType().returnType();
      code.loadConstant(31).imul().aload(0).getfield(owner, component.methodName(), type);
      if (type.isPrimitive()) {
        code.invokestatic(boxOf(type), "hashCode", MethodTypeDesc.of(CD_int, type));
      } else {
        code.invokestatic(
            describe(Objects.class), "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
      }
      code.iadd();
    }
    code.ireturn();
  }

  private static ClassDesc boxOf(ClassDesc primitive) {
    Class<?> type = Class.forPrimitiveName(primitive.displayName());
    return describe(MethodType.methodType(type).wrap().returnType());
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }
}
