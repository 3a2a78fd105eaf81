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
      table.addLanewise(INTEGER, "gentype(gentype, gentype, uint, uint)", BitFieldRows::insert);
    }
    if (table.row("bitfield_extract_signed")) {
      table.addLanewise(INTEGER, "igentype(gentype, uint, uint)", in -> extract(in, 1));
    }
    if (table.row("bitfield_extract_unsigned")) {
      table.addLanewise(INTEGER, "ugentype(gentype, uint, uint)", in -> extract(in, 0));
    }
    if (table.row("bit_reverse")) {
      table.addLanewise(
          INTEGER, RowLookup.UNARY, in -> ClangRows.reversed(in.x().asUnsigned(), "reverse"));
    }
  }

  private static Lane insert(Lanewise.Arguments in) {
    Lane offset = in.get(2);
    Lane count = in.get(3);
    requireInside(in, offset, count);
    return in.y()
        .to(LONG)
        .invoke(BitFields.class, "insert", in.x().to(LONG), offset.to(INT), count.to(INT));
  }

  private static Lane extract(Lanewise.Arguments in, int signed) {
    requireInside(in, in.y(), in.z());
    Lane extendsSign = in.call().constant(INT, signed);
    return in.x()
        .to(LONG)
        .invoke(BitFields.class, "extract", in.y().to(INT), in.z().to(INT), extendsSign);
  }

  private static void requireInside(Lanewise.Arguments in, Lane offset, Lane count) {
    if (in.lane() == 0) {
      int bits = in.x().type().bits();
      Lane end = offset.to(ULONG).plus(count.to(ULONG));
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
