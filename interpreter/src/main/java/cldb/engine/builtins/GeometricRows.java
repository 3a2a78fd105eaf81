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
  private static final int MOST_LANES = 4;
  private static final Gentypes POINTS = FLOATING.widths(1, 2, 3, MOST_LANES);

  private GeometricRows() {}

  static void declare(RowLookup table) {
    if (table.row("dot")) {
      table.addLanewise(POINTS, "sgentype(gentype, gentype)", in -> dot(in.call()));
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
      table.addLanewise(types, "sgentype(gentype)", in -> length(padded(in.call(), 0)));
    }
    if (table.prefixedRow(prefix, "distance")) {
      table.addLanewise(types, "sgentype(gentype, gentype)", in -> distance(in.call()));
    }
    if (table.prefixedRow(prefix, "normalize")) {
      table.add(types, UNARY, GeometricRows::normalize);
    }
  }

  private static Lane dot(BuiltinCall call) {
    // Of the first two products, a compiler that fuses rounds the second.
    int rounded = Math.min(1, call.type(0).lanes() - 1);
    Lane sum = product(call, rounded, rounded);
    for (int lane = 0; lane < call.type(0).lanes(); lane++) {
      sum = lane == rounded ? sum : productPlus(call, lane, lane, sum);
    }
    return sum;
  }

  private static List<Lane> cross(BuiltinCall call) {
    ScalarType type = call.scalar(0).type();
    List<Lane> result = new ArrayList<>();
    for (int lane = 0; lane < 3; lane++) {
      int next = (lane + 1) % 3;
      int last = (lane + 2) % 3;
      result.add(productPlus(call, next, last, product(call, last, next).negated()).to(type));
    }
    if (call.resultType().lanes() == MOST_LANES) {
      result.add(call.constant(type, 0));
    }
    return result;
  }

  private static Lane product(BuiltinCall call, int left, int right) {
    return call.lanes(0).get(left).precise().times(call.lanes(1).get(right).precise());
  }

  private static Lane productPlus(BuiltinCall call, int left, int right, Lane more) {
    return OpenResults.multiplyAdd(
        call.lanes(0).get(left).precise(), call.lanes(1).get(right).precise(), more);
  }

  private static Lane distance(BuiltinCall call) {
    Lane[] difference = padded(call, 0);
    Lane[] other = padded(call, 1);
    for (int lane = 0; lane < MOST_LANES; lane++) {
      difference[lane] = difference[lane].minus(other[lane]);
    }
    return length(difference);
  }

  private static Lane length(Lane[] vector) {
    return vector[0].invoke(Lengths.class, "length", vector[1], vector[2], vector[3]);
  }

  private static List<Lane> normalize(BuiltinCall call) {
    Lane[] vector = padded(call, 0);
    List<Lane> result = new ArrayList<>();
    for (int lane = 0; lane < call.resultType().lanes(); lane++) {
      Lane unit = vector[lane].invoke(Lengths.class, "normalize", vector);
      result.add(unit.to(call.scalar(0).type()));
    }
    return result;
  }

  /** An argument as four doubles. */
  private static Lane[] padded(BuiltinCall call, int argument) {
    List<Lane> given = call.lanes(argument);
    Lane[] lanes = new Lane[MOST_LANES];
    for (int lane = 0; lane < MOST_LANES; lane++) {
      lanes[lane] = lane < given.size() ? given.get(lane).to(DOUBLE) : call.constant(DOUBLE, 0);
    }
    return lanes;
  }
}
