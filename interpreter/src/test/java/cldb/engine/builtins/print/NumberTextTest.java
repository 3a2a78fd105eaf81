package cldb.engine.builtins.print;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumberTextTest {
  @ParameterizedTest
  @CsvSource({
    "%f, 1.5, 1.500000",
    "%.0f, 2.5, 2",
    "%.1f, 0.25, 0.2",
    "%.2f, 1.005, 1.00",
    "%#.0f, 3, 3.",
    "%f, -0.0, -0.000000",
    "%+08.2f, 3.14159, +0003.14",
    "'% f', 1, ' 1.000000'",
    "%-6.1f, 1, '1.0   '",
    "%06f, -Infinity, '  -inf'",
    "%F, NaN, NAN",
    "%e, 0, 0.000000e+00",
    "%.2e, 9.999, 1.00e+01",
    "%E, 1e-300, 1.000000E-300",
    "%.0e, 25, 2e+01",
    "%g, 100000, 100000",
    "%g, 1e6, 1e+06",
    "%g, 0.0001, 0.0001",
    "%g, 0.00001234, 1.234e-05",
    "%g, 0, 0",
    "%#g, 1, 1.00000",
    "%.0g, 15, 2e+01",
    "%g, 999999.5, 1e+06",
    "%a, 1, 0x1p+0",
    "%a, 0, 0x0p+0",
    "%A, -0.1, -0X1.999999999999AP-4",
    "%.1a, 1.96875, 0x2.0p+0",
    "%.15a, 1.5, 0x1.800000000000000p+0",
    "%010a, 1, 0x00001p+0",
    "%a, 4.9e-324, 0x0.0000000000001p-1022",
  })
  void formatsFloatsAsC(String format, double value, String expected) {
    assertEquals(
        expected, FloatingText.format(Specifier.parse(format, 0, () -> Integer.MAX_VALUE), value));
  }

  @ParameterizedTest
  @CsvSource({
    "%d, -1, 32, -1",
    "%u, -1, 32, 4294967295",
    "%u, -1, 64, 18446744073709551615",
    "%d, 200, 8, -56",
    "%d, -9223372036854775808, 64, -9223372036854775808",
    "%#x, 255, 32, 0xff",
    "%#X, 255, 32, 0XFF",
    "%#x, 0, 32, 0",
    "%#o, 8, 32, 010",
    "%#.0o, 0, 32, 0",
    "%.0d, 0, 32, ''",
    "%05d, -42, 32, -0042",
    "%06.3d, 7, 32, '   007'",
    "%-+4d, 7, 32, '+7  '",
    "%+u, 7, 32, 7",
    "%#06x, 10, 32, 0x000a",
  })
  void formatsIntegersAsC(String format, long value, int size, String expected) {
    assertEquals(
        expected,
        IntegerText.format(Specifier.parse(format, 0, () -> Integer.MAX_VALUE), value, size));
  }

  @ParameterizedTest
  @ValueSource(strings = {"%", "%5", "%y", "%n", "%hhhd", "%4096d", "%.99999999999f"})
  void refusesMalformedConversions(String format) {
    assertNull(Specifier.parse(format, 0, () -> Integer.MAX_VALUE));
  }
}
