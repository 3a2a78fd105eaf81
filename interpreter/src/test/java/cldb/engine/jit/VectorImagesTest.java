package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Fixture;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.ImageFormat;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Vector code reads and writes images as the interpreter does, in each format and with each
 * sampler.
 */
class VectorImagesTest {
  private static final int ITEMS = 64;
  private static final NdRange RANGE =
      new NdRange(new long[1], new long[] {ITEMS}, new long[] {32});
  private static final int WIDTH = 70;

  /** The first batch stays inside the image, and the later ones go ever further. */
  private static final String SOURCE =
      """
      kernel void k(read_only %1$s_t from, write_only %1$s_t to, sampler_t sampler, global %2$s4 *out) {
        int id = get_global_id(0);
        float far = id < 8 ? 0 : (id - 8) * 0.02f;
        float4 at = (float4)(0.3f + id * 0.01f + far * (id %% 3 - 1), 0.5f - far * (id & 1), 0.5f + far * (id & 2), 0);
        out[id] = read_image%3$s(from, sampler, at.%4$s);
        out[64 + id] = read_image%3$s(from, sampler, (at * (float4)(70, 3, 3, 0)).%4$s);
        out[128 + id] = read_image%3$s(from, sampler, convert_int4(at * (float4)(70, 3, 3, 0)).%4$s);
        write_image%3$s(to, (int4)(id, id %% 3, id / 3 %% 3, 0).%4$s, out[id] * (id - 9) * 77 / 1000);
      }
      """;

  @Test
  void everyFormat() {
    for (ImageFormat format : ImageFormat.supported()) {
      long vectorized =
          compare(
              format,
              Image.Shape.IMAGE_2D,
              new Sampler(false, Sampler.Addressing.CLAMP, Sampler.Filter.LINEAR));
      assertThat(vectorized)
          .as("%s", format)
          .isEqualTo(format.type().isPacked() || format.order().isSrgb() ? 0 : ITEMS);
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "IMAGE_1D_BUFFER")
  void everySampler(Image.Shape shape) {
    for (Sampler.Addressing addressing : Sampler.Addressing.values()) {
      for (int choice = 0; choice < 4; choice++) {
        Sampler sampler = new Sampler(choice >= 2, addressing, Sampler.Filter.values()[choice & 1]);
        ChannelType type =
            addressing.ordinal() % 2 == 0 ? ChannelType.UNORM_INT8 : ChannelType.FLOAT;
        long vectorized = compare(new ImageFormat(ChannelOrder.RGBA, type), shape, sampler);
        if (addressing != Sampler.Addressing.NONE) {
          assertThat(vectorized).as("%s", sampler).isGreaterThanOrEqualTo(ITEMS / 2);
        }
      }
    }
  }

  private long compare(ImageFormat format, Image.Shape shape, Sampler sampler) {
    String element =
        !format.type().isInteger() ? "float" : format.type().isSigned() ? "int" : "uint";
    String components =
        switch (shape) {
          case IMAGE_1D, IMAGE_1D_BUFFER -> "x";
          case IMAGE_2D -> "xy";
          case IMAGE_1D_ARRAY -> "xz";
          case IMAGE_2D_ARRAY, IMAGE_3D -> "xyzw";
        };
    String source =
        SOURCE.formatted(
            shape.name().toLowerCase(Locale.ROOT).replaceFirst("_", ""),
            element,
            element.equals("uint") ? "ui" : element.substring(0, 1),
            components);
    Kernel kernel = new Fixture(source, 1, 1).launch.kernel();
    return VectorTwins.compare(
        launch(kernel, format, shape, sampler),
        launch(kernel, format, shape, sampler),
        format + " " + shape + " " + sampler);
  }

  private static Launch launch(
      Kernel kernel, ImageFormat format, Image.Shape shape, Sampler sampler) {
    byte[] bits =
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(sampler.bits())
            .array();
    return new Launch(
        kernel,
        RANGE,
        List.of(
            new Argument.ImageMemory(image(format, shape), Access.READ_ONLY),
            new Argument.ImageMemory(image(format, shape), Access.WRITE_ONLY),
            new Argument.Value(bits),
            new Argument.Memory(Buffer.collected(3 * 16 * ITEMS), Access.READ_WRITE)),
        1);
  }

  private static Image image(ImageFormat format, Image.Shape shape) {
    int height = shape.name().contains("1D") ? 1 : 3;
    int depth = shape == Image.Shape.IMAGE_1D || shape == Image.Shape.IMAGE_2D ? 1 : 3;
    long rowPitch = (WIDTH + 2L) * format.pixelSize();
    Buffer pixels = Buffer.collected(rowPitch * height * depth);
    Random random = new Random(1);
    for (long offset = 0; offset < pixels.size(); offset += format.pixelSize()) {
      int[] colour =
          random
              .ints(4, -70_000, 70_000)
              .map(
                  n ->
                      format.type().isInteger()
                          ? n >> (n & 15)
                          : Float.floatToIntBits(
                              n == n / 50 * 50 ? Float.POSITIVE_INFINITY : n / 60_000f))
              .toArray();
      format.write(pixels.segment(), offset, colour[0], colour[1], colour[2], colour[3]);
    }
    return new Image(
        pixels,
        shape,
        format.order().code(),
        format.type().code(),
        format.pixelSize(),
        WIDTH,
        height,
        depth,
        rowPitch,
        rowPitch * height);
  }
}
