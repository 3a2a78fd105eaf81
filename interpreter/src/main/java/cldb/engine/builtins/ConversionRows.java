package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;

import cldb.engine.builtins.math.Rounding;
import cldb.frontend.types.ScalarType;
import java.util.Optional;

/** {@code convert_T[n][_sat][_rounding]}. */
final class ConversionRows {
  private static final String PREFIX = "convert_";

  private ConversionRows() {}

  static void declare(RowLookup table) {
    if (!table.section(PREFIX)) {
      return;
    }
    for (ScalarType to : ALL.elements()) {
      for (int width : ALL.widths()) {
        String name = PREFIX + to.withComponents(width);
        if (table.section(name)) {
          declare(table, name, to, width, false);
          if (to.isInteger()) {
            declare(table, name + "_sat", to, width, true);
          }
        }
      }
    }
  }

  /** The rounding mode that ends the name, if the row is one of this prefix and its five forms. */
  static Optional<Rounding> roundingRow(RowLookup table, String prefix, Rounding byDefault) {
    for (Rounding rounding : Rounding.values()) {
      if (table.prefixedRow(prefix, rounding.suffix())) {
        return Optional.of(rounding);
      }
    }
    return table.row(prefix) ? Optional.of(byDefault) : Optional.empty();
  }

  private static void declare(
      RowLookup table, String prefix, ScalarType to, int width, boolean saturated) {
    Optional<Rounding> rounding =
        roundingRow(table, prefix, to.isFloating() ? Rounding.NEAREST_EVEN : Rounding.TOWARD_ZERO);
    if (rounding.isPresent()) {
      table.add(
          ALL.widths(width), to + "n(gentype)", new Conversion(to, saturated, rounding.get()));
    }
  }

  private record Conversion(ScalarType to, boolean saturated, Rounding rounding)
      implements Componentwise {
    @Override
    public Scalar compute(Arguments in) {
      Scalar x = in.x();
      if (to.isFloating()) {
        return Conversions.round(x, to, rounding);
      }
      if (!x.type().isFloating()) {
        return saturated ? Conversions.saturate(x, to) : x.to(to);
      }
      Scalar whole = Conversions.toIntegral(x, rounding);
      if (saturated) {
        return OpenResults.saturated(whole, x.type(), to);
      }
      OpenResults.noteConstant(whole, to);
      return OpenResults.toInteger(whole, x.type(), to);
    }
  }
}
