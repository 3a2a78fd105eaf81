package cldb.frontend.rules;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;

/** C's classes of type, and the types to which it promotes numbers. */
public final class Types {
  private Types() {}

  public static boolean isNumber(Type type) {
    return type instanceof ScalarType || type instanceof EnumType;
  }

  public static boolean isInteger(Type type) {
    return type instanceof EnumType || (type instanceof ScalarType scalar && scalar.isInteger());
  }

  public static boolean isArithmetic(Type type) {
    return isNumber(type) || type instanceof VectorType;
  }

  public static boolean isFloating(Type type) {
    return type.componentType() instanceof ScalarType component && component.isFloating();
  }

  public static boolean isAggregate(Type type) {
    return type instanceof StructType || type instanceof ArrayType;
  }

  /** The integer promotion of a number's type. */
  public static ScalarType promoted(Type number) {
    ScalarType scalar = (ScalarType) number.representation();
    return scalar.compareTo(ScalarType.INT) < 0 ? ScalarType.INT : scalar;
  }

  /** The usual arithmetic conversions of two numbers' types. */
  public static ScalarType common(Type left, Type right) {
    ScalarType a = promoted(left);
    ScalarType b = promoted(right);
    return a.compareTo(b) >= 0 ? a : b;
  }
}
