package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;

import cldb.engine.builtins.math.Rounding;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code vload} and {@code vstore}, with their forms for halves. */
final class VectorDataRows {
  private VectorDataRows() {}

  static void declare(RowLookup table) {
    if (!table.section("vload") && !table.section("vstore")) {
      return;
    }
    for (int width : Gentypes.ALL_WIDTHS) {
      String suffix = width == 1 ? "" : Integer.toString(width);
      Layout packed = new Layout(width, width, 1);
      int room = width == 3 ? 4 : width;
      if (width > 1) {
        declarePlain(table, suffix, packed);
      }
      declareHalves(table, "_half" + suffix, packed);
      declareHalves(table, "a_half" + suffix, new Layout(width, room, room));
    }
  }

  private static void declarePlain(RowLookup table, String suffix, Layout layout) {
    Gentypes types = ALL.widths(layout.width);
    if (table.prefixedRow("vload", suffix)) {
      table.add(types, "gentype(size_t, const sgentype*)", layout::load);
    }
    if (table.prefixedRow("vstore", suffix)) {
      table.addVoid(
          types,
          "void(gentype, size_t, sgentype*)",
          call -> layout.store(call, Rounding.NEAREST_EVEN));
    }
  }

  private static void declareHalves(RowLookup table, String suffix, Layout layout) {
    if (table.prefixedRow("vload", suffix)) {
      table.add(
          Gentypes.of(FLOAT).widths(layout.width), "gentype(size_t, const half*)", layout::load);
    }
    Optional<Rounding> rounding =
        ConversionRows.roundingRow(table, "vstore" + suffix, Rounding.NEAREST_EVEN);
    if (rounding.isPresent()) {
      table.addVoid(
          Gentypes.of(FLOAT, DOUBLE).widths(layout.width),
          "void(gentype, size_t, half*)",
          call -> layout.store(call, rounding.get()));
    }
  }

  /** How vectors lie in an array. All three numbers count its elements. */
  private record Layout(int width, int stride, int alignment) {
    List<Scalar> load(BuiltinCall call) {
      ScalarType stored = ScalarTypes.of(call.pointee(1));
      Scalar pointer =
          PointerAccesses.moved(call.scalar(1), call.scalar(0), stride * stored.size());
      List<Scalar> components = new ArrayList<>();
      for (Scalar component :
          PointerAccesses.load(pointer, stored, width, alignment * stored.alignment())) {
        components.add(component.to(ScalarTypes.of(call.resultType())));
      }
      return components;
    }

    void store(BuiltinCall call, Rounding rounding) {
      ScalarType stored = ScalarTypes.of(call.pointee(2));
      List<Scalar> components = new ArrayList<>();
      for (Scalar component : call.components(0)) {
        components.add(stored == HALF ? Conversions.round(component, HALF, rounding) : component);
      }
      Scalar pointer =
          PointerAccesses.moved(call.scalar(2), call.scalar(1), stride * stored.size());
      PointerAccesses.store(pointer, components, alignment * stored.alignment());
    }
  }
}
