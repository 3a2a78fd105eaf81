package cldb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.engine.Fixture;
import cldb.engine.Settings.Tier;
import cldb.engine.memory.NdRange;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Any format prints with arguments of every kind. */
final class PrintfTarget implements FuzzTarget {
  private static final int FORMAT_BYTES = 256;
  private static final int CALLS = 4;
  private static final String SOURCE =
      """
      kernel void k(constant int *words) {
        constant char *f = (constant char *)words;
        printf(f, -7, 3, 2.5f, "text", LONG_MIN);
        printf(f, 1e-310, -0.0f, NAN, 1.7e308, 9.9996);
        printf(f, (int4)(INT_MIN, 0, 1, -1), (float2)(0.1f, -INFINITY), (uchar3)(255));
        printf(f, "text", words, INT_MIN, 'c');
      }
      """;

  private final Fixture kernel =
      new Fixture(
          SOURCE,
          new NdRange(new long[1], new long[] {1}, new long[] {1}),
          FORMAT_BYTES / Integer.BYTES + 1);

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.bytes(Examples.matches("interpreter/src/test", "printf*.cl", "\"(.*?%.*?)\""));
  }

  @Override
  public List<String> words() {
    return List.of("%", "%*.*", "%v4hl", "%v2", "%#", ".0", "4095", "hh", "%a", "%g", "%s");
  }

  @Override
  public boolean accepts(byte[] input) {
    byte[] format = Arrays.copyOf(input, FORMAT_BYTES);
    kernel.buffers.getFirst().segment().fill((byte) 0).copyFrom(MemorySegment.ofArray(format));
    kernel.printed.setLength(0);
    kernel.run(Tier.INTERPRETER);
    // A conversion that is refused is printed as it stands.
    return !kernel.printed.toString().equals(new String(input, UTF_8).repeat(CALLS));
  }
}
