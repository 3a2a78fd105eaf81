package cldb.engine.jit.lift;

import cldb.engine.bytecode.Constant;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/**
 * Reads the constants and the tables of the methods that are lifted, the JDK's private ones too.
 */
final class StaticFields {
  /** A look-up in a table is a chain of selects. */
  private static final int LONGEST_TABLE = 32;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private StaticFields() {}

  /** A constant, or an array of them. The owner has been initialized. */
  static Object read(Class<?> owner, String name) {
    Field field;
    try {
      field = owner.getDeclaredField(name);
    } catch (NoSuchFieldException _) {
      throw new Lifter.DeadEnd();
    }
    if (!Modifier.isFinal(field.getModifiers())) {
      throw new Lifter.DeadEnd();
    }
    Object base = UNSAFE.staticFieldBase(field);
    long offset = UNSAFE.staticFieldOffset(field);
    return switch (field.getType().descriptorString()) {
      case "Z" -> Constant.of(UNSAFE.getBoolean(base, offset) ? 1 : 0);
      case "I" -> Constant.of(UNSAFE.getInt(base, offset));
      case "J" -> Constant.of(UNSAFE.getLong(base, offset));
      case "F" -> Constant.of(UNSAFE.getFloat(base, offset));
      case "D" -> Constant.of(UNSAFE.getDouble(base, offset));
      case "[I", "[D" -> table(UNSAFE.getReference(base, offset));
      default -> throw new Lifter.DeadEnd();
    };
  }

  private static Constant[] table(Object array) {
    Constant[] table =
        array instanceof int[] ints
            ? Arrays.stream(ints).mapToObj(Constant::of).toArray(Constant[]::new)
            : Arrays.stream((double[]) array).mapToObj(Constant::of).toArray(Constant[]::new);
    if (table.length == 0 || table.length > LONGEST_TABLE) {
      throw new Lifter.DeadEnd();
    }
    return table;
  }
}
