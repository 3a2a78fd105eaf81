package cldb.engine.jit.lift;

import cldb.engine.builtins.math.Exponentials;
import cldb.engine.builtins.math.FloatFunctions;
import cldb.engine.builtins.math.SpecialFunctions;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.exec.JvmCode;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Cleanup;
import cldb.engine.jit.graph.Emitter;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.Invariants;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Makes a unit of a static method, with all that it calls inlined. Where a way through it does
 * something else than compute with numbers, it ends in a call of {@link #UNSUPPORTED}.
 */
public final class Lifter {
  private static final String UNSUPPORTED = "unsupported";
  private static final int MAX_CALL_DEPTH = 12;
  private static final int MAX_REGISTERS = 6000;

  /** HotSpot computes these in its own way, and not as their Java code says. */
  private static final Set<String> REPLACED_IN_MATH =
      Set.of("sin", "cos", "tan", "exp", "log", "log10", "pow", "cbrt", "sinh", "cosh", "tanh");

  private static final Map<String, Opcode> OPCODES =
      Map.of(
          "Float.floatToRawIntBits(F)", Opcode.F32_TO_BITS,
          "Float.intBitsToFloat(I)", Opcode.F32_FROM_BITS,
          "Double.doubleToRawLongBits(D)", Opcode.F64_TO_BITS,
          "Double.longBitsToDouble(J)", Opcode.F64_FROM_BITS);

  private static final Map<Class<?>, ClassModel> CLASSES = new ConcurrentHashMap<>();

  final Emitter code = new Emitter(new Unit(), new Invariants());
  private final Predicate<String> isPrimitive;
  private final Deque<Class<?>> callers = new ArrayDeque<>();

  /** The way that is being lifted cannot be followed further. */
  static final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DeadEnd() {
      super(null, null, false, false);
    }
  }

  private Lifter(Predicate<String> isPrimitive) {
    this.isPrimitive = isPrimitive;
  }

  /**
   * The unit's inputs are the method's arguments.
   *
   * @param isPrimitive tells which methods stay calls; they are named as in {@code Math.min(II)}
   */
  public static Unit lift(Method method, Predicate<String> isPrimitive) {
    Lifter lifter = new Lifter(isPrimitive);
    Emitter code = lifter.code;
    MethodTypeDesc type = JvmCode.describe(method);
    List<Object> arguments = new ArrayList<>();
    for (ClassDesc parameter : type.parameterList()) {
      arguments.add(
          code.unit.input(
              new Input.Argument(arguments.size()), MethodLifter.kindOf(TypeKind.from(parameter))));
    }
    code.begin(new Block());
    try {
      Operand result = lifter.call(method.getDeclaringClass(), method.getName(), type, arguments);
      code.end(Op.of(Action.Simple.RETURN, null, result));
    } catch (DeadEnd _) {
      lifter.endWay();
    }
    Cleanup.run(code.unit);
    return code.unit;
  }

  void endWay() {
    if (code.isOpen()) {
      code.add(Op.of(new Action.Primitive(UNSUPPORTED), null));
      code.end(Op.of(Action.Simple.RETURN, null, Constant.of(0)));
    }
  }

  /** A void method gives zero. */
  Operand call(Class<?> owner, String name, MethodTypeDesc type, List<Object> arguments) {
    String descriptor = type.descriptorString();
    String shortName =
        owner.getSimpleName() + "." + name + descriptor.substring(0, descriptor.indexOf(')') + 1);
    Opcode opcode = OPCODES.get(shortName);
    if (opcode != null) {
      return code.compute(opcode, (Operand) arguments.getFirst());
    }
    if (isPrimitive.test(shortName)) {
      Operand[] operands = arguments.toArray(new Operand[0]);
      if (type.returnType().equals(ConstantDescs.CD_void)) {
        code.add(Op.of(new Action.Primitive(shortName), null, operands));
        return Constant.of(0);
      }
      return code.value(
          new Action.Primitive(shortName),
          MethodLifter.kindOf(TypeKind.from(type.returnType())),
          operands);
    }
    if (callers.size() > MAX_CALL_DEPTH
        || code.unit.registerCount() > MAX_REGISTERS
        || (owner == Math.class && REPLACED_IN_MATH.contains(name))
        || isRareRoute(owner)) {
      throw new DeadEnd();
    }
    CodeModel body = body(owner, name, descriptor);
    callers.push(owner);
    try {
      return new MethodLifter(this, type, arguments).lift(body);
    } finally {
      callers.pop();
    }
  }

  /** The functions for floats turn to those for doubles so rarely that the code is not worth it. */
  private boolean isRareRoute(Class<?> callee) {
    return callers.peek() == FloatFunctions.class
        && (callee == StrictMath.class
            || callee == Exponentials.class
            || callee == SpecialFunctions.class);
  }

  private static CodeModel body(Class<?> owner, String name, String descriptor) {
    for (MethodModel method : CLASSES.computeIfAbsent(owner, Lifter::parse).methods()) {
      if (method.methodName().equalsString(name) && method.methodType().equalsString(descriptor)) {
        return method.code().orElseThrow(DeadEnd::new);
      }
    }
    throw new DeadEnd();
  }

  private static ClassModel parse(Class<?> owner) {
    try (InputStream file =
        owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
      if (file == null) {
        throw new DeadEnd();
      }
      return ClassFile.of(
              ClassFile.DebugElementsOption.DROP_DEBUG,
              ClassFile.LineNumbersOption.DROP_LINE_NUMBERS)
          .parse(file.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Class<?> load(ClassEntry entry) {
    try {
      return Class.forName(entry.asInternalName().replace('/', '.'));
    } catch (ClassNotFoundException _) {
      throw new DeadEnd();
    }
  }
}
