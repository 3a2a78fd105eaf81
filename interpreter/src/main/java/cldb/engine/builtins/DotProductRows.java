package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;

import cldb.frontend.types.ScalarType;
import java.util.List;

/** The functions of {@code cl_khr_integer_dot_product}. */
final class DotProductRows {
  private static final int BYTES = 4;

  /** Whether each factor is signed or unsigned, as the packed functions' names say it. */
  private static final List<String> SIGNS = List.of("uu", "ss", "us", "su");

  private DotProductRows() {}

  static void declare(RowLookup table) {
    if (!table.section("dot")) {
      return;
    }
    for (String signs : SIGNS) {
      String result = signs.equals("uu") ? "uint" : "int";
      String vectors = element(signs, 0) + "4, " + element(signs, 1) + "4";
      String packed = "_4x8packed_" + signs + "_" + result;
      if (table.prefixedRow("dot", "", packed)) {
        String factors = table.name().endsWith(packed) ? "uint, uint" : vectors;
        table.addComponentwise(result + "(" + factors + ")", in -> sum(in.call(), signs));
      }
      if (table.prefixedRow("dot_acc_sat", "", packed)) {
        String factors = table.name().endsWith(packed) ? "uint, uint" : vectors;
        table.addComponentwise(
            result + "(" + factors + ", " + result + ")",
            in ->
                Conversions.saturate(
                    sum(in.call(), signs).to(LONG).plus(in.z().to(LONG)), in.z().type()));
      }
    }
  }

  private static ScalarType element(String signs, int argument) {
    return ScalarType.integer(1, signs.charAt(argument) == 's');
  }

  /** No four products of bytes overflow an int. */
  private static Scalar sum(BuiltinCall call, String signs) {
    Scalar sum = call.constant(INT, 0);
    for (int component = 0; component < BYTES; component++) {
      sum = sum.plus(factor(call, signs, 0, component).times(factor(call, signs, 1, component)));
    }
    return sum;
  }

  private static Scalar factor(BuiltinCall call, String signs, int argument, int component) {
    List<Scalar> given = call.components(argument);
    Scalar own =
        given.size() == BYTES
            ? given.get(component)
            : given.getFirst().shiftedRight(component * Byte.SIZE);
    return own.to(element(signs, argument)).to(INT);
  }
}
