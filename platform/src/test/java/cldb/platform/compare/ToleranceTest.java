package cldb.platform.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cldb.frontend.types.ScalarType;
import cldb.platform.data.Scalars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToleranceTest {
  @ParameterizedTest
  @CsvSource({
    "FLOAT, 1, 1.0000002, 2, 0, 0, true",
    "FLOAT, 1, 1.0000004, 2, 0, 0, false",
    "FLOAT, 0, -0.0, 0, 0, 0, true",
    "FLOAT, 1.4e-45, -1.4e-45, 2, 0, 0, true",
    "FLOAT, NaN, NaN, 0, 0, 0, true",
    "FLOAT, NaN, 1, 9, 9, 9, false",
    "FLOAT, Infinity, 3.4028235e38, 9, 9, 9, false",
    "DOUBLE, 1e308, -1e308, 9, 0, 0, false",
    "DOUBLE, 100, 101, 0, 0.01, 0, true",
    "DOUBLE, 100, 102, 0, 0.01, 0, false",
    "HALF, 0, 0.25, 0, 0, 0.25, true",
  })
  void judgesFloats(
      ScalarType type,
      double a,
      double b,
      long ulps,
      double relative,
      double absolute,
      boolean agree) {
    var tolerance = new Tolerance(ulps, relative, absolute);
    assertEquals(
        agree, tolerance.accepts(type, Scalars.fromReal(type, a), Scalars.fromReal(type, b)));
  }

  @Test
  void integersMustBeEqual() {
    assertFalse(new Tolerance(9, 9, 9).accepts(ScalarType.INT, 1, 2));
  }
}
