package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.INTEGER;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.builtins.vendor.BitFields;
import cldb.engine.fault.CheckKind;

/** The functions of {@code cl_khr_extended_bit_ops}. */
final class BitFieldRows {
  private BitFieldRows() {}

  static void declare(RowLookup table) {
    if (table.row("bitfield_insert")) {
      table.addComponentwise(
          INTEGER, "gentype(gentype, gentype, uint, uint)", BitFieldRows::insert);
    }
    if (table.row("bitfield_extract_signed")) {
      table.addComponentwise(INTEGER, "igentype(gentype, uint, uint)", in -> extract(in, 1));
    }
    if (table.row("bitfield_extract_unsigned")) {
      table.addComponentwise(INTEGER, "ugentype(gentype, uint, uint)", in -> extract(in, 0));
    }
    if (table.row("bit_reverse")) {
      table.addComponentwise(
          INTEGER, RowLookup.UNARY, in -> ClangRows.reversed(in.x().asUnsigned(), "reverse"));
    }
  }

  private static Scalar insert(Componentwise.Arguments in) {
    Scalar offset = in.get(2);
    Scalar count = in.get(3);
    requireInside(in, offset, count);
    return in.y()
        .to(LONG)
        .invoke(BitFields.class, "insert", in.x().to(LONG), offset.to(INT), count.to(INT));
  }

  private static Scalar extract(Componentwise.Arguments in, int signed) {
    requireInside(in, in.y(), in.z());
    Scalar extendsSign = in.call().constant(INT, signed);
    return in.x()
        .to(LONG)
        .invoke(BitFields.class, "extract", in.y().to(INT), in.z().to(INT), extendsSign);
  }

  private static void requireInside(Componentwise.Arguments in, Scalar offset, Scalar count) {
    if (in.component() == 0) {
      int bits = in.x().type().bits();
      Scalar end = offset.to(ULONG).plus(count.to(ULONG));
      end.code()
          .guard(
              end.constant(bits).lessThan(end).operand(),
              CheckKind.PORTABILITY,
              "the field ends beyond the value's "
                  + bits
                  + " bits, so the result is up to the device");
    }
  }
}
