package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.FLOATING;
import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.TERNARY;
import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;

import cldb.engine.builtins.math.Exponentials;
import cldb.engine.builtins.math.Extremes;
import cldb.engine.builtins.math.FloatFunctions;
import cldb.engine.builtins.math.FloatingParts;
import cldb.engine.builtins.math.HalfTurns;
import cldb.engine.builtins.math.Halves;
import cldb.engine.builtins.math.SpecialFunctions;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.List;

/** The math functions. The {@code half_} and {@code native_} ones are as precise as the others. */
final class MathRows {
  private static final String WITH_INTEGER = "gentype(gentype, intn)";
  private static final String STORING_SAME = "gentype(gentype, gentype*)";
  private static final String STORING_INTEGER = "gentype(gentype, intn*)";

  private MathRows() {}

  static void declare(RowLookup table) {
    declareHot(table, "", FLOATING);
    declareRelaxed(table, "native_");
    declareRelaxed(table, "half_");
    declareTranscendental(table);
    declareArithmetic(table);
    declareWithTwoResults(table);
  }

  /** The functions that have relaxed forms. */
  private static void declareHot(RowLookup table, String prefix, Gentypes types) {
    if (table.prefixedRow(prefix, "sin", "cos", "tan", "exp", "log", "log10", "sqrt")) {
      table.add(types, UNARY, fast(StrictMath.class, table.nameAfter(prefix)));
    }
    if (table.prefixedRow(prefix, "exp2", "exp10", "log2", "rsqrt")) {
      table.add(types, UNARY, fast(Exponentials.class, table.nameAfter(prefix)));
    }
    if (table.prefixedRow(prefix, "powr")) {
      table.add(types, BINARY, fast(Exponentials.class, "powr"));
    }
  }

  private static void declareRelaxed(RowLookup table, String prefix) {
    if (!table.section(prefix)) {
      return;
    }
    Gentypes floats = Gentypes.of(FLOAT);
    declareHot(table, prefix, floats);
    if (table.prefixedRow(prefix, "divide")) {
      table.addComponentwise(floats, BINARY, in -> in.x().over(in.y()));
    }
    if (table.prefixedRow(prefix, "recip")) {
      table.addComponentwise(floats, UNARY, in -> in.x().constant(1).over(in.x()));
    }
  }

  private static void declareTranscendental(RowLookup table) {
    String name = table.name();
    if (table.row("cbrt", "tanh", "asin", "acos", "atan")) {
      table.add(FLOATING, UNARY, fast(StrictMath.class, name));
    }
    if (table.row("hypot", "atan2")) {
      table.add(FLOATING, BINARY, fast(StrictMath.class, name));
    }
    if (table.row("pow")) {
      table.add(FLOATING, BINARY, fast(Exponentials.class, name));
    }
    if (table.row("pown")) {
      table.add(FLOATING, WITH_INTEGER, fast(Exponentials.class, name));
    }
    if (table.row("rootn")) {
      table.add(FLOATING, WITH_INTEGER, Routine.inDouble(Exponentials.class, name));
    }
    if (table.row("sinh", "cosh", "expm1", "log1p")) {
      table.add(FLOATING, UNARY, Routine.inDouble(StrictMath.class, name));
    }

    if (table.row("asinh", "acosh", "atanh")) {
      table.add(FLOATING, UNARY, Routine.inDouble(Exponentials.class, name));
    }
    if (table.row("sinpi", "cospi", "tanpi", "asinpi", "acospi", "atanpi")) {
      table.add(FLOATING, UNARY, Routine.inDouble(HalfTurns.class, name));
    }
    if (table.row("atan2pi")) {
      table.add(FLOATING, BINARY, Routine.inDouble(HalfTurns.class, name));
    }
    if (table.row("erf")) {
      table.add(FLOATING, UNARY, fast(SpecialFunctions.class, name));
    }
    if (table.row("erfc", "tgamma", "lgamma")) {
      table.add(FLOATING, UNARY, Routine.inDouble(SpecialFunctions.class, name));
    }
  }

  private static void declareArithmetic(RowLookup table) {
    String name = table.name();
    if (table.row("fabs")) {
      table.addComponentwise(FLOATING, UNARY, in -> in.x().abs());
    }
    if (table.row("copysign")) {
      table.addComponentwise(FLOATING, BINARY, in -> in.x().invoke(Math.class, "copySign", in.y()));
    }
    if (table.row("mad")) {
      table.addComponentwise(
          FLOATING, TERNARY, in -> OpenResults.multiplyAdd(in.x(), in.y(), in.z()));
    }
    if (table.row("fma")) {
      table.add(Gentypes.of(FLOAT, DOUBLE), TERNARY, new Routine(Math.class, Math.class, name));
      // A float is too short for halves: the sum would be rounded twice.
      table.add(Gentypes.of(HALF), TERNARY, Routine.inDouble(Math.class, name));
    }
    if (table.row("floor", "ceil", "rint")) {
      table.add(FLOATING, UNARY, Routine.inDouble(Math.class, name));
    }
    if (table.row("trunc", "round", "logb")) {
      table.add(FLOATING, UNARY, part(name));
    }
    if (table.row("ilogb")) {
      table.add(FLOATING, "intn(gentype)", part(name));
    }
    if (table.row("ldexp")) {
      Routine scale = Routine.inDouble(Math.class, "scalb");
      table.add(FLOATING, WITH_INTEGER, scale);
      table.add(FLOATING.vectors(), "gentype(gentype, int)", scale);
    }
    if (table.row("fmod")) {
      table.add(FLOATING, BINARY, fast(FloatingParts.class, name));
    }
    if (table.row("remainder")) {
      table.add(FLOATING, BINARY, remainder());
    }
    if (table.row("fdim", "maxmag", "minmag")) {
      table.add(FLOATING, BINARY, Routine.inDouble(Extremes.class, name));
    }
    if (table.row("nextafter")) {
      Routine next = new Routine(FloatingParts.class, FloatingParts.class, name);
      table.add(Gentypes.of(FLOAT, DOUBLE), BINARY, next);
      table.addComponentwise(
          Gentypes.of(HALF), BINARY, in -> in.x().invoke(Halves.class, name, in.y()));
    }
    if (table.row("nan")) {
      table.addComponentwise(FLOATING, "gentype(ugentype)", MathRows::nan);
    }
  }

  private static void declareWithTwoResults(RowLookup table) {
    if (table.row("sincos")) {
      Expansion both = storing(fast(StrictMath.class, "sin"), fast(StrictMath.class, "cos"));
      table.add(FLOATING, STORING_SAME, both);
    }
    if (table.row("fract")) {
      Expansion both = storing(MathRows::fract, Routine.inDouble(Math.class, "floor"));
      table.add(FLOATING, STORING_SAME, both);
    }
    if (table.row("modf")) {
      table.add(FLOATING, STORING_SAME, storing(part("modf"), part("trunc")));
    }
    if (table.row("frexp")) {
      table.add(FLOATING, STORING_INTEGER, storing(part("frexp"), part("frexpExponent")));
    }
    if (table.row("lgamma_r")) {
      Routine logarithm = Routine.inDouble(SpecialFunctions.class, "lgamma");
      Routine sign = Routine.inDouble(SpecialFunctions.class, "gammaSign");
      table.add(FLOATING, STORING_INTEGER, storing(logarithm, sign));
    }
    if (table.row("remquo")) {
      Expansion both = storing(remainder(), part("remquoQuotient"));
      table.add(FLOATING, "gentype(gentype, gentype, intn*)", both);
    }
  }

  private static Routine fast(Class<?> wide, String name) {
    return new Routine(FloatFunctions.class, wide, name);
  }

  private static Routine part(String name) {
    return Routine.inDouble(FloatingParts.class, name);
  }

  private static Routine remainder() {
    return Routine.inDouble(StrictMath.class, "IEEEremainder");
  }

  /** A function that stores a second result through its last argument. */
  private static Expansion storing(Componentwise returned, Componentwise stored) {
    return call -> {
      int last = call.count() - 1;
      Type type = call.pointee(last);
      List<Scalar> result = returned.expand(call);
      PointerAccesses.store(call.scalar(last), stored.computeAll(call, type), type.alignment());
      return result;
    };
  }

  private static Scalar fract(Componentwise.Arguments in) {
    Scalar x = in.x().to(DOUBLE);
    double belowOne = 1 - Math.scalb(1.0, -ScalarTypes.precision(in.x().type()));
    return x.invoke(FloatingParts.class, "fract", x.constant(belowOne));
  }

  /** A quiet NaN with the code in its payload. */
  private static Scalar nan(Componentwise.Arguments in) {
    ScalarType type = ScalarTypes.of(in.call().resultType());
    long magnitude = ScalarTypes.greatest(ScalarTypes.signed(type));
    long payload = (1L << (ScalarTypes.precision(type) - 2)) - 1;
    Scalar code = in.x();
    return code.and(code.constant(payload)).or(code.constant(magnitude & ~payload)).as(type);
  }
}
