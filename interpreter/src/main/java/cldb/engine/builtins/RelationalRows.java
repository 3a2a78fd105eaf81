package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.engine.builtins.Gentypes.FLOATING;
import static cldb.engine.builtins.RowLookup.TERNARY;
import static cldb.frontend.types.ScalarType.BOOL;
import static cldb.frontend.types.ScalarType.CHAR;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.SHORT;

import cldb.engine.bytecode.Constant;
import cldb.frontend.types.ScalarType;

/** The relational functions. */
final class RelationalRows {
  private RelationalRows() {}

  static void declare(RowLookup table) {
    String name = table.name();
    if (table.row(
        "isequal",
        "isnotequal",
        "isgreater",
        "isgreaterequal",
        "isless",
        "islessequal",
        "islessgreater",
        "isordered",
        "isunordered")) {
      table.addComponentwise(
          FLOATING, "testtype(gentype, gentype)", in -> truth(in, compare(name, in.x(), in.y())));
    }
    if (table.row("isfinite", "isinf", "isnan", "isnormal", "signbit")) {
      table.addComponentwise(
          FLOATING, "testtype(gentype)", in -> truth(in, classify(name, in.x())));
    }
    if (table.row("any", "all")) {
      table.addComponentwise(
          Gentypes.of(CHAR, SHORT, INT, LONG),
          "int(gentype)",
          in ->
              in.call().components(0).stream()
                  .reduce(name.equals("any") ? Scalar::or : Scalar::and)
                  .orElseThrow()
                  .topBit());
    }
    if (table.row("bitselect")) {
      table.addComponentwise(ALL, TERNARY, RelationalRows::bitselect);
    }
    if (table.row("select")) {
      table.addComponentwise(ALL, "gentype(gentype, gentype, igentype)", RelationalRows::select);
      table.addComponentwise(ALL, "gentype(gentype, gentype, ugentype)", RelationalRows::select);
    }
  }

  /** True is 1 for scalars and -1 for vectors. */
  private static Scalar truth(Componentwise.Arguments in, Scalar holds) {
    return in.call().resultType().components() == 1 ? holds : holds.negated();
  }

  private static Scalar compare(String name, Scalar x, Scalar y) {
    return switch (name) {
      case "isequal" -> x.equalTo(y);
      case "isnotequal" -> x.differentFrom(y);
      case "isgreater" -> y.lessThan(x);
      case "isgreaterequal" -> y.atMost(x);
      case "isless" -> x.lessThan(y);
      case "islessequal" -> x.atMost(y);
      case "islessgreater" -> x.lessThan(y).or(y.lessThan(x));
      case "isordered" -> x.equalTo(x).and(y.equalTo(y));
      case "isunordered" -> x.differentFrom(x).or(y.differentFrom(y));
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Scalar classify(String name, Scalar x) {
    Scalar infinity = x.precise().constant(Double.POSITIVE_INFINITY);
    return switch (name) {
      case "isfinite" -> x.abs().lessThan(infinity);
      case "isinf" -> x.abs().equalTo(infinity);
      case "isnan" -> x.differentFrom(x);
      case "isnormal" -> leastNormal(x).atMost(x.abs()).and(x.abs().lessThan(infinity));
      case "signbit" -> x.topBit();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Scalar leastNormal(Scalar x) {
    Scalar lowestExponentBit =
        x.with(LONG, Constant.of(1L << (ScalarTypes.precision(x.type()) - 1)));
    return lowestExponentBit.to(ScalarTypes.signed(x.type())).as(x.type());
  }

  private static Scalar bitselect(Componentwise.Arguments in) {
    ScalarType bits =
        in.x().type().isFloating() ? ScalarTypes.unsigned(in.x().type()) : in.x().type();
    Scalar x = in.x().as(bits);
    return x.xor(x.xor(in.y().as(bits)).and(in.z().as(bits))).as(in.x().type());
  }

  private static Scalar select(Componentwise.Arguments in) {
    Scalar condition = in.call().resultType().components() == 1 ? in.z().to(BOOL) : in.z().topBit();
    return condition.choose(in.y(), in.x());
  }
}
