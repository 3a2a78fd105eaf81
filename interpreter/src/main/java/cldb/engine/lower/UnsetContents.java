package cldb.engine.lower;

import cldb.engine.bytecode.Constant;
import cldb.engine.schedule.Schedule;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.OptionalLong;

/** What a private variable holds before the source gives it a value. */
final class UnsetContents {
  /** Repeated, a byte from 1 to this is positive and finite in every type. */
  private static final int LARGEST_FILL = 0x7b;

  private UnsetContents() {}

  /** Each of its bytes. */
  static byte fill(Variable variable, OptionalLong chaos) {
    if (chaos.isEmpty()) {
      return 0;
    }
    long chance = Schedule.seedFor(chaos.getAsLong(), variable.name().hashCode());
    return (byte) (1 + Math.floorMod(chance, LARGEST_FILL));
  }

  /** The same in a register. Only numbers take it. */
  static Constant component(Type type, byte fill) {
    if (!(type.componentType() instanceof ScalarType number)) {
      return Constant.zero(Shapes.kind(type));
    }
    return repeated(number, fill * 0x0101010101010101L);
  }

  private static Constant repeated(ScalarType number, long bits) {
    return switch (number) {
      case HALF -> Constant.of(Float.float16ToFloat((short) bits));
      case FLOAT -> Constant.of(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Constant.of(Double.longBitsToDouble(bits));
      default -> new Constant(Shapes.kind(number), number.wrap(bits));
    };
  }
}
