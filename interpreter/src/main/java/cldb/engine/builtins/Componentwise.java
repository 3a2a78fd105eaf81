package cldb.engine.builtins;

import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** A built-in that computes each component by itself. Scalar arguments serve every component. */
interface Componentwise extends Expansion {
  /** The result is then converted to the type that the signature gives it. */
  Scalar compute(Arguments in);

  @Override
  default List<Scalar> expand(BuiltinCall call) {
    return computeAll(call, call.resultType());
  }

  /** Computes the components of a value of this type. */
  default List<Scalar> computeAll(BuiltinCall call, Type type) {
    List<Scalar> results = new ArrayList<>();
    for (int component = 0; component < type.components(); component++) {
      results.add(compute(new Arguments(call, component)).to(ScalarTypes.of(type)));
    }
    return results;
  }

  /** One component of every argument. */
  record Arguments(BuiltinCall call, int component) {
    Scalar get(int argument) {
      List<Scalar> components = call.components(argument);
      return components.get(components.size() == 1 ? 0 : component);
    }

    Scalar x() {
      return get(0);
    }

    Scalar y() {
      return get(1);
    }

    Scalar z() {
      return get(2);
    }
  }
}
