package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.math.Halves;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Kind;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;

/** Facts about scalar types. */
public final class ScalarTypes {
  private ScalarTypes() {}

  /** What register holds a value of this type. */
  public static Kind kind(ScalarType type) {
    return type == HALF ? Kind.F32 : Cell.of(type).kind();
  }

  /** The type of each component of a value, with pointers and handles as {@code ulong}. */
  public static ScalarType of(Type type) {
    return type.componentType() instanceof ScalarType scalar ? scalar : ULONG;
  }

  static ScalarType signed(ScalarType type) {
    return ScalarType.integer(type.size(), true);
  }

  static ScalarType unsigned(ScalarType type) {
    return ScalarType.integer(type.size(), false);
  }

  /** The bits in the significand of a floating type, counting the hidden one. */
  static int precision(ScalarType type) {
    return type == HALF ? Halves.PRECISION : type == FLOAT ? Float.PRECISION : Double.PRECISION;
  }

  /** The least value of an integer type. */
  static long least(ScalarType type) {
    return type.isSigned() ? -1L << (type.bits() - 1) : 0;
  }

  /** The greatest value of an integer type, to be read as unsigned. */
  static long greatest(ScalarType type) {
    return type.wrap(~least(type));
  }
}
