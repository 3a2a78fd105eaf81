package cldb.platform.launchfile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
  private TestLaunches launches;

  @BeforeEach
  void makeFolder(@TempDir Path folder) {
    launches = new TestLaunches(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int    | -7                   | -7
          int    | 1e3                  | 1000
          int    | '0xFFFFFFFF'         | -1
          ulong  | 18446744073709551615 | 18446744073709551615
          long   | 9007199254740993     | 9007199254740993
          float  | 0.1                  | 0.1
          float  | '-inf'               | -inf
          float  | 'bytes:0000c03f'     | 1.5
          double | 1e300                | 1e+300
          float3 | [1, 2.5, 'nan']      | (1, 2.5, nan)
          uchar4 | 9                    | (9, 9, 9, 9)
          Colour | 'GREEN'              | 5
          Pair   | {'b': [1, 2]}        | {a = 0, b = (1, 2)}
          Either | {'real': 1}          | {bits = 1065353216}
          """)
  void passesValues(String type, String json, String printed) {
    assertEquals("out[0] = " + printed + "\n", copy(type, json));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          uchar  | 256          | v: expected a whole number from 0 to 255 for uchar, but found 256
          int    | 1.5          | but found 1.5
          int    | 1e999999999  | but found 1e999999999
          float  | 1e39         | expected a number that fits in float
          float  | {'count': 1} | but found an object
          float4 | [1, 2, 3]    | expected an array of 4 for float4, but found an array of 3
          Colour | 'GREN'       | did you mean 'GREEN'?
          Pair   | {'c': 1}     | unknown field 'c'
          Pair   | 3            | expected an object with the fields of Pair (a, b)
          """)
  void refusesValuesThatDoNotFit(String type, String json, String message) {
    String error = launches.error(() -> copy(type, json));
    assertTrue(error.contains(message), error);
  }

  private String copy(String type, String json) {
    return launches.run(
        """
        typedef enum { RED, GREEN = 5 } Colour;
        typedef struct { char a; int2 b; } Pair;
        typedef union { uint bits; float real; } Either;
        kernel void k(global T *out, T v) { out[0] = v; }
        """
            .replace("T ", type + " "),
        "'out': {'count': 1, 'print': true}, 'v': " + json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int    | 'count': 2                                | 0, 0
          int    | 'count': 5, 'fill': 7                     | 7, 7, 7, 7, 7
          uchar  | 'count': 3, 'range': [254, 1]             | 254, 255, 0
          uint   | 'count': 3, 'range': [2, -1]              | 2, 1, 0
          half   | 'count': 2, 'range': [0.1, 2048]          | 0.1, 2048
          float3 | 'count': 2, 'range': [0, 0.5]             | (0, 0.5, 1), (1.5, 2, 2.5)
          int2   | 'values': [1, 2, 3, 4]                    | (1, 2), (3, 4)
          int2   | 'values': [[1, 2], [3, 4]]                | (1, 2), (3, 4)
          int    | 'values': [[1, 2], [3, 4]]                | 1, 2, 3, 4
          void   | 'type': 'short', 'bytes': 4, 'fill': -1   | -1, -1
          Item   | 'count': 1, 'range': [1, 1]               | {tag = 1, at = (2, 3), n = {4, 5}}
          Item   | 'count': 1, 'fill': {'n': [8, 9]}         | {tag = 0, at = (0, 0), n = {8, 9}}
          long   | 'count': 2, 'random': 1, 'min': -4, 'max': -4 | -4, -4
          """)
  void fillsBuffers(String type, String attributes, String elements) {
    assertEquals(elements, launches.elements(type, attributes));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'fill': 1                            | give "count", "values" or "file"
          'count': 0                           | expected a whole number, 1 or more
          'cuont': 4                           | did you mean 'count'?
          'count': 4, 'fill': 1, 'random': 2   | either "fill" or "random"
          'count': 4, 'values': [1]            | this has 4 bytes (1 of int), but the size is given as 16
          'count': 4, 'max': 9                 | this goes with "random"
          'count': 9000000000000000000         | not enough memory
          'file': 'absent.bin'                 | cannot read absent.bin: No such file
          'buffer': 'b'                        | defined by itself
          'count': 4, 'shape': [3, 2]          | does not multiply to the buffer's 4 elements
          'count': 4, 'save': 'b.png'          | to save a picture, give "shape"
          """)
  void refusesBadBuffers(String attributes, String message) {
    String error = launches.error(() -> launches.elements("int", attributes));
    assertTrue(error.contains(message), error);
  }

  @Test
  void randomNumbersFollowTheirSeedAndSpreadOverTheirRange() {
    String drawn = launches.elements("float", "'count': 2000, 'random': 7, 'min': -1");
    assertEquals(drawn, launches.elements("float", "'count': 2000, 'random': 7, 'min': -1"));
    assertNotEquals(drawn, launches.elements("float", "'count': 2000, 'random': 8, 'min': -1"));
    var statistics =
        Arrays.stream(drawn.split(", ")).mapToDouble(Double::parseDouble).summaryStatistics();
    assertTrue(statistics.getMin() >= -1 && statistics.getMin() < -0.99);
    assertTrue(statistics.getMax() < 1 && statistics.getMax() > 0.99);
    assertEquals(0, statistics.getAverage(), 0.05);
  }

  @Test
  void sharedBuffersAliasAndSubBuffersKeepTheirBounds() {
    assertEquals(
        "out-of-bounds\nall[0] = 0\nall[1] = 7\nall[2] = 2\n",
        launches.run(
            "kernel void k(global int *part, global int *all) { part[0] = 7; part[1] = 8; }",
            """
            'part': {'buffer': 'all', 'offset': 4, 'count': 1},
            'all': {'count': 3, 'range': [0, 1], 'print': true}\
            """));
  }

  @Test
  void nullAndReadOnlyBuffersFault() {
    String source = "kernel void k(global int *p) { p[0] = 1; }";
    assertEquals("null-pointer\n", launches.run(source, "'p': null"));
    assertEquals("read-only\n", launches.run(source, "'p': {'count': 1, 'access': 'read_only'}"));
  }

  @Test
  void imagesAndSamplersReachTheKernel() {
    assertEquals(
        "out[0] = (0.5, 0, 0, 1)\n",
        launches.run(
            """
            kernel void k(read_only image2d_t in, sampler_t s, write_only image2d_t out) {
              write_imagef(out, (int2)(0), read_imagef(in, s, (float2)(1.5f, 0.5f)));
            }\
            """,
            """
            'in': {'width': 2, 'height': 1, 'channelOrder': 'CL_R', 'channelType': 'unorm_int8',
                   'values': [0, 255]},
            's': {'normalizedCoords': true, 'addressing': 'repeat', 'filter': 'linear'},
            'out': {'width': 1, 'height': 1, 'print': true}\
            """));
  }

  @Test
  void missingArgumentComesWithAnExample() {
    assertEquals(
        "k.json:1:37: error: kernelArgs: kernel 'k' needs a value for '__local float *tile',"
            + " such as \"tile\": {\"count\": 64}",
        launches.error(() -> launches.run("kernel void k(local float *tile) {}", "")));
  }
}
