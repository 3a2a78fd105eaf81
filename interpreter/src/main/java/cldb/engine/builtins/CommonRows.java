package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.engine.builtins.Gentypes.FLOATING;
import static cldb.engine.builtins.RowLookup.BINARY;
import static cldb.engine.builtins.RowLookup.TERNARY;
import static cldb.engine.builtins.RowLookup.UNARY;
import static cldb.frontend.types.ScalarType.INT;

import cldb.engine.builtins.math.Extremes;

/** The common functions, of which {@code min}, {@code max} and {@code clamp} take integers too. */
final class CommonRows {
  private CommonRows() {}

  static void declare(RowLookup table) {
    if (table.row("min", "max", "fmin", "fmax")) {
      Gentypes types = table.name().startsWith("f") ? FLOATING : ALL;
      Componentwise extreme =
          table.name().endsWith("min") ? in -> in.x().min(in.y()) : in -> in.x().max(in.y());
      table.add(types, BINARY, extreme);
      table.add(types.vectors(), "gentype(gentype, sgentype)", extreme);
    }
    if (table.row("clamp")) {
      Componentwise clamp = in -> in.x().clamp(in.y(), in.z());
      table.add(ALL, TERNARY, clamp);
      table.add(ALL.vectors(), "gentype(gentype, sgentype, sgentype)", clamp);
    }
    if (table.row("degrees", "radians")) {
      double factor = table.name().equals("degrees") ? 180 / Math.PI : Math.PI / 180;
      table.addComponentwise(
          FLOATING, UNARY, in -> in.x().precise().times(in.x().precise().constant(factor)));
    }
    if (table.row("mix")) {
      Componentwise mix = in -> mix(in.x().precise(), in.y().precise(), in.z().precise());
      table.add(FLOATING, TERNARY, mix);
      table.add(FLOATING.vectors(), "gentype(gentype, gentype, sgentype)", mix);
    }
    if (table.row("step")) {
      Componentwise step = in -> in.y().lessThan(in.x()).xor(in.call().constant(INT, 1));
      table.add(FLOATING, BINARY, step);
      table.add(FLOATING.vectors(), "gentype(sgentype, gentype)", step);
    }
    if (table.row("smoothstep")) {
      Componentwise smooth = in -> smoothstep(in.x().precise(), in.y().precise(), in.z().precise());
      table.add(FLOATING, TERNARY, smooth);
      table.add(FLOATING.vectors(), "gentype(sgentype, sgentype, gentype)", smooth);
    }
    if (table.row("sign")) {
      table.add(FLOATING, UNARY, Routine.inDouble(Extremes.class, "sign"));
    }
  }

  private static Scalar mix(Scalar x, Scalar y, Scalar share) {
    return x.plus(y.minus(x).times(share));
  }

  private static Scalar smoothstep(Scalar low, Scalar high, Scalar x) {
    Scalar t = x.minus(low).over(high.minus(low)).clamp(x.constant(0), x.constant(1));
    return t.times(t).times(x.constant(3).minus(t.plus(t)));
  }
}
