package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.INT;

import cldb.engine.builtins.math.Nans;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A floating-point built-in that is one call of a Java method, with every argument that is not a
 * pointer. Types that the method does not take are widened, and the result is rounded once.
 *
 * @param single the class of the method for floats and halves, if they have one
 * @param wide the class of the method for doubles
 */
record Routine(@Nullable Class<?> single, Class<?> wide, String method) implements Componentwise {
  /** Single instructions of a processor, which pass on a NaN as the operators do. */
  private static final Set<String> INSTRUCTIONS = Set.of("sqrt", "rsqrt", "fma");

  static Routine inDouble(Class<?> owner, String method) {
    return new Routine(null, owner, method);
  }

  @Override
  public Scalar compute(Arguments in) {
    Class<?> owner = in.x().type() == DOUBLE ? null : single;
    ScalarType precision = owner == null ? DOUBLE : FLOAT;
    List<Operand> arguments = new ArrayList<>();
    for (int i = 0; i < in.call().count() && !(in.call().type(i) instanceof PointerType); i++) {
      Scalar argument = in.get(i);
      arguments.add((argument.type().isFloating() ? argument.to(precision) : argument).operand());
    }
    Operand result =
        in.call()
            .code()
            .invoke(owner == null ? wide : owner, method, arguments.toArray(new Operand[0]));
    Scalar value = in.x().with(result.kind() == Kind.I32 ? INT : precision, result);
    boolean keepsNan = value.type() == INT || INSTRUCTIONS.contains(method);
    return keepsNan ? value : value.invoke(Nans.class, "canonical");
  }
}
