package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.FLOATING;
import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;

import cldb.engine.builtins.math.Lengths;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;

/** The geometric functions. The {@code fast_} ones are as precise as the others. */
final class GeometricRows {
  private static final int MOST_COMPONENTS = 4;
  private static final Gentypes POINTS = FLOATING.widths(1, 2, 3, MOST_COMPONENTS);

  private GeometricRows() {}

  static void declare(RowLookup table) {
    if (table.row("dot")) {
      table.addComponentwise(POINTS, "sgentype(gentype, gentype)", in -> dot(in.call()));
    }
    DotProductRows.declare(table);
    if (table.row("cross")) {
      table.add(FLOATING.widths(3, 4), BINARY, GeometricRows::cross);
    }
    declareLengths(table, "", POINTS);
    declareLengths(table, "fast_", new Gentypes(List.of(FLOAT, HALF), POINTS.widths()));
  }

  private static void declareLengths(RowLookup table, String prefix, Gentypes types) {
    if (table.prefixedRow(prefix, "length")) {
      table.addComponentwise(types, "sgentype(gentype)", in -> length(padded(in.call(), 0)));
    }
    if (table.prefixedRow(prefix, "distance")) {
      table.addComponentwise(types, "sgentype(gentype, gentype)", in -> distance(in.call()));
    }
    if (table.prefixedRow(prefix, "normalize")) {
      table.add(types, UNARY, GeometricRows::normalize);
    }
  }

  private static Scalar dot(BuiltinCall call) {
    // Of the first two products, a compiler that fuses rounds the second.
    int rounded = Math.min(1, call.type(0).components() - 1);
    Scalar sum = product(call, rounded, rounded);
    for (int component = 0; component < call.type(0).components(); component++) {
      sum = component == rounded ? sum : productPlus(call, component, component, sum);
    }
    return sum;
  }

  private static List<Scalar> cross(BuiltinCall call) {
    ScalarType type = call.scalar(0).type();
    List<Scalar> result = new ArrayList<>();
    for (int component = 0; component < 3; component++) {
      int next = (component + 1) % 3;
      int last = (component + 2) % 3;
      result.add(productPlus(call, next, last, product(call, last, next).negated()).to(type));
    }
    if (call.resultType().components() == MOST_COMPONENTS) {
      result.add(call.constant(type, 0));
    }
    return result;
  }

  private static Scalar product(BuiltinCall call, int left, int right) {
    return call.components(0).get(left).precise().times(call.components(1).get(right).precise());
  }

  private static Scalar productPlus(BuiltinCall call, int left, int right, Scalar more) {
    return OpenResults.multiplyAdd(
        call.components(0).get(left).precise(), call.components(1).get(right).precise(), more);
  }

  private static Scalar distance(BuiltinCall call) {
    Scalar[] difference = padded(call, 0);
    Scalar[] other = padded(call, 1);
    for (int component = 0; component < MOST_COMPONENTS; component++) {
      difference[component] = difference[component].minus(other[component]);
    }
    return length(difference);
  }

  private static Scalar length(Scalar[] vector) {
    return vector[0].invoke(Lengths.class, "length", vector[1], vector[2], vector[3]);
  }

  private static List<Scalar> normalize(BuiltinCall call) {
    Scalar[] vector = padded(call, 0);
    List<Scalar> result = new ArrayList<>();
    for (int component = 0; component < call.resultType().components(); component++) {
      Scalar unit = vector[component].invoke(Lengths.class, "normalize", vector);
      result.add(unit.to(call.scalar(0).type()));
    }
    return result;
  }

  /** An argument as four doubles. */
  private static Scalar[] padded(BuiltinCall call, int argument) {
    List<Scalar> given = call.components(argument);
    Scalar[] components = new Scalar[MOST_COMPONENTS];
    for (int component = 0; component < MOST_COMPONENTS; component++) {
      components[component] =
          component < given.size() ? given.get(component).to(DOUBLE) : call.constant(DOUBLE, 0);
    }
    return components;
  }
}
