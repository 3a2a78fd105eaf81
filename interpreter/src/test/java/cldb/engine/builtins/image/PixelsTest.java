package cldb.engine.builtins.image;

import cldb.engine.Program;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every route by which a kernel reaches a pixel must agree with {@link ImageFormat}. */
class PixelsTest {
  private static final int SIZE = 3;
  private static final String COPY =
      """
      kernel void test(read_only image2d_array_t in, read_write image2d_array_t out) {
        const sampler_t edge = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
        int4 at = (int4)(2, 1, 2, 0);
        write_image#(out, at, read_image#(in, edge, (int4)(9, 1, 2, 0)));
        printf("%v4d %v4d", as_int4(read_image#(in, at)), as_int4(read_image#(out, at)));
      }
      """;
  private static final String BLEND =
      """
      kernel void test(read_only image2d_array_t in) {
        const sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
        #define AT(x, y) read_imagef(in, (int4)(x, y, 1, 0))
        float4 expected = mix(mix(AT(1, 0), AT(2, 0), 0.25f), mix(AT(1, 1), AT(2, 1), 0.25f), 0.5f);
        float4 actual = read_imagef(in, linear, (float4)(1.75f, 1, 1, 0));
        printf("%d", distance(actual, expected) < 1e-6f);
      }
      """;

  @Test
  void readsAndWritesEveryFormat() {
    Program floats = ImageKernels.build(COPY.replace("#", "f"));
    Program integers = ImageKernels.build(COPY.replace("#", "i"));
    for (ImageFormat format : ImageFormat.supported()) {
      Image in = image(format, 1);
      String colour =
          String.join(
              ",",
              IntStream.range(0, ChannelOrder.COMPONENTS)
                  .mapToObj(
                      component ->
                          "" + format.read(in.pixels().segment(), in.offsetOf(2, 1, 2), component))
                  .toList());
      ImageKernels.assertOutput(
          colour + " " + colour,
          format.type().isInteger() ? integers : floats,
          () -> List.of(in, image(format, 2)));
    }
  }

  @Test
  void filtersEveryFormatOfFloats() {
    Program program = ImageKernels.build(BLEND);
    for (ImageFormat format : ImageFormat.supported()) {
      if (!format.type().isInteger()) {
        ImageKernels.assertOutput("1", program, () -> List.of(image(format, 3)));
      }
    }
  }

  /** Random colours, with padding after each row and each layer. */
  private static Image image(ImageFormat format, int seed) {
    long rowPitch = (SIZE + 1L) * format.pixelSize();
    long slicePitch = (SIZE + 1) * rowPitch;
    Buffer pixels = Buffer.collected(SIZE * slicePitch);
    Random random = new Random(seed);
    for (long offset = 0; offset < pixels.size(); offset += format.pixelSize()) {
      int[] colour =
          random
              .ints(ChannelOrder.COMPONENTS, -100, 100)
              .map(n -> format.type().isInteger() ? n : Float.floatToIntBits((n + 100) / 200f))
              .toArray();
      format.write(pixels.segment(), offset, colour[0], colour[1], colour[2], colour[3]);
    }
    return new Image(
        pixels,
        Image.Shape.IMAGE_2D_ARRAY,
        format.order().code(),
        format.type().code(),
        format.pixelSize(),
        SIZE,
        SIZE,
        SIZE,
        rowPitch,
        slicePitch);
  }
}
