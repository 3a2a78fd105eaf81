package cldb.platform.launchfile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimFileTest {
  private TestLaunches launches;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    launches = new TestLaunches(folder);
  }

  @Test
  void dumpsAsOclgrindDoes() {
    launches.write(
        "k.cl",
        """
        typedef struct { int a; float b; } S;
        kernel void k(global short *o, global float3 *f, global S *s, int n, local int *l,
                      global int *none) {
          o[0] = none ? 0 : n;
          f[0].xyz = (float3)(1.0f / 3, 1e10f, -INFINITY);
        }\
        """);
    String sim =
        """
        k.cl k  # the kernel
        1 1 1
        1 1 1
        <size=4 fill=-1 dump hex>
        <size=16 range=0.5:0.25:1.25>
        <size=8 uint dump>
        1 # two values
        -1
        <size=4>26
        <size=16>
        <null>
        """;
    assertEquals(
        """

        Argument 'o': 4 bytes
          o[0] = 0x001a
          o[1] = 0xffff


        Argument 's': 8 bytes
          s[0] = 1
          s[1] = 4294967295

        """,
        TestLaunches.run(launches.write("k.sim", sim)));
    String floats = TestLaunches.run(launches.write("k.sim", sim.replace("1.25>", "1.25 dump>")));
    assertTrue(floats.contains("  f[0] = 0.333333\n  f[1] = 1e+10\n  f[2] = -inf\n"), floats);
  }

  @Test
  void anArgumentOfNoBytesIsNull() {
    launches.write("k.cl", "kernel void k(global int *o, global int *none) { *o = !none; }");
    Path sim = launches.write("k.sim", "k.cl k 1 1 1 1 1 1 <size=4 fill=0 dump> <size=0 fill=0>");
    assertEquals("\nArgument 'o': 4 bytes\n  o[0] = 1\n\n", TestLaunches.run(sim));
  }

  @Test
  void readsFileAsPeopleSaveIt() {
    launches.write("k.cl", "kernel void k(global int *p) {}");
    String sim = "\uFEFF# Größe\r\n./k.cl \r\nk\r\n\r\n1\t1\t1\r\n1 1 1\r\n< size=4 dump >\r\n+7";
    assertTrue(TestLaunches.run(launches.write("K.SIM", sim)).contains("p[0] = 7\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 1                              | the file ends before three local sizes
          1 1 <size=4>                     | k.sim:2:5: error: expected three local sizes
          1 1 1                            | has 1 parameters, but the file has 0
          1 1 1 <size=4 fill=0             | lacks its '>'
          1 1 1 <size=4 fill=0 dunp>       | k.sim:2:22: error: unknown 'dunp' in a header; did you mean 'dump'?
          1 1 1 <size=8> 1                 | size=8 needs 2 values of int, but 1 are given
          1 1 1 <size=8 range=0:1:2>       | but 3 are given
          1 1 1 <size=8 range=0:0:2>       | needs 2 values
          1 1 1 <size=6 fill=0>            | 6 bytes are not a whole number of int
          1 1 1 <fill=0>                   | needs size=BYTES
          1 1 1 <size=4> x                 | k.sim:2:16: error: expected a whole number
          1 1 1 <size=4 fill=1> 2          | give only one of
          """)
  void namesTheMistakeAndItsPlace(String rest, String message) {
    launches.write("k.cl", "kernel void k(global int *p) {}");
    String error =
        launches.error(() -> TestLaunches.run(launches.write("k.sim", "k.cl k 1 1 1\n" + rest)));
    assertTrue(error.contains(message), error);
  }
}
