package cldb.engine.builtins;

import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** A built-in that computes each lane by itself. Scalar arguments serve every lane. */
interface Lanewise extends Expansion {
  /** The result is then converted to the type that the signature gives it. */
  Lane compute(Arguments in);

  @Override
  default List<Lane> expand(BuiltinCall call) {
    return computeAll(call, call.resultType());
  }

  /** Computes the lanes of a value of this type. */
  default List<Lane> computeAll(BuiltinCall call, Type type) {
    List<Lane> results = new ArrayList<>();
    for (int lane = 0; lane < type.lanes(); lane++) {
      results.add(compute(new Arguments(call, lane)).to(LaneTypes.of(type)));
    }
    return results;
  }

  /** One lane of every argument. */
  record Arguments(BuiltinCall call, int lane) {
    Lane get(int argument) {
      List<Lane> lanes = call.lanes(argument);
      return lanes.get(lanes.size() == 1 ? 0 : lane);
    }

    Lane x() {
      return get(0);
    }

    Lane y() {
      return get(1);
    }

    Lane z() {
      return get(2);
    }
  }
}
