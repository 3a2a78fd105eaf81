package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.CHAR;
import static cldb.frontend.types.ScalarType.DOUBLE;
import static cldb.frontend.types.ScalarType.FLOAT;
import static cldb.frontend.types.ScalarType.HALF;
import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.SHORT;
import static cldb.frontend.types.ScalarType.UCHAR;
import static cldb.frontend.types.ScalarType.UINT;
import static cldb.frontend.types.ScalarType.ULONG;
import static cldb.frontend.types.ScalarType.USHORT;

import cldb.frontend.types.ScalarType;
import java.util.List;

/** The types that a row's {@code gentype} ranges over: every element type at every width. */
record Gentypes(List<ScalarType> elements, List<Integer> widths) {
  static final List<Integer> ALL_WIDTHS = List.of(1, 2, 3, 4, 8, 16);

  static final Gentypes ALL =
      of(CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE, HALF);
  static final Gentypes INTEGER = of(CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG);
  static final Gentypes FLOATING = of(FLOAT, DOUBLE, HALF);

  /** For a signature that names all its types. */
  static final Gentypes NONE = of(INT).scalars();

  static Gentypes of(ScalarType... elements) {
    return new Gentypes(List.of(elements), ALL_WIDTHS);
  }

  Gentypes widths(Integer... chosen) {
    return new Gentypes(elements, List.of(chosen));
  }

  Gentypes scalars() {
    return widths(1);
  }

  Gentypes vectors() {
    return widths(2, 3, 4, 8, 16);
  }
}
