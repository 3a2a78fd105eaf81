package cldb.engine.exec;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operation;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;

/** The few pieces of JVM code that the interpreter and the JVM tier write. */
public final class JvmCode {
  private JvmCode() {}

  /** Makes a hidden subclass that has one method, and gives an instance of it. */
  public static <T> T instantiate(
      MethodHandles.Lookup lookup,
      Class<T> parent,
      String name,
      String method,
      MethodTypeDesc type,
      Consumer<CodeBuilder> body) {
    ClassDesc superclass = describe(parent);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(String.join("$", parent.getName(), name)),
                made -> made.withSuperclass(superclass).withMethodBody(method, type, 0, body));
    try {
      // It has no fields and needs no constructor, whose reflective call would be slow to link.
      Class<?> made = lookup.defineHiddenClass(bytes, true).lookupClass();
      return parent.cast(Unsafe.getUnsafe().allocateInstance(made));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load the code of " + name, e);
    }
  }

  public static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  public static MethodTypeDesc describe(Method method) {
    ClassDesc[] parameters = new ClassDesc[method.getParameterCount()];
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      parameters[i] = describe(types[i]);
    }
    return MethodTypeDesc.of(describe(method.getReturnType()), parameters);
  }

  public static void invoke(CodeBuilder code, Operation operation) {
    Method method = operation.method();
    code.invokestatic(describe(method.getDeclaringClass()), method.getName(), describe(method));
  }

  /** Turns the long on the stack into a value. */
  public static void fromBits(CodeBuilder code, Kind kind) {
    switch (kind) {
      case I32 -> code.l2i();
      case I64 -> {}
      case F32 ->
          code.l2i().invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
      case F64 ->
          code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
    }
  }

  /** Turns the value on the stack into a long. */
  public static void toBits(CodeBuilder code, Kind kind) {
    switch (kind) {
      case I32 -> code.i2l();
      case I64 -> {}
      case F32 ->
          code.invokestatic(CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float))
              .i2l();
      case F64 ->
          code.invokestatic(
              CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
    }
  }
}
