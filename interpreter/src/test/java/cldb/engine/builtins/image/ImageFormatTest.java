package cldb.engine.builtins.image;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageFormatTest {
  @ParameterizedTest
  @CsvSource({
    "RGBA, UNORM_INT8, 1 0.5 -3 NaN, ff800000",
    "BGRA, UNORM_INT8, 1 0.2 0 7, 0033ffff",
    "ARGB, SNORM_INT8, 1 -1 -9 0, 007f8180",
    "RA, UNORM_INT16, 0.25 1 1 1, 0040ffff",
    "A, HALF_FLOAT, 0 0 0 -2, 00c0",
    "RGB, UNORM_SHORT_565, 1 0 1 0, 1ff8",
    "RGB, UNORM_SHORT_555, 0 1 0 0, e003",
    "RGB, UNORM_INT_101010, 1 0 0 0, 0000f03f",
    "SRGBA, UNORM_INT8, 0.5 0 1 0.5, bc00ff80",
    "RGBA, SIGNED_INT8, 300 -300 -1 5, 7f80ff05",
    "RG, UNSIGNED_INT16, -1 258 0 0, ffff0201",
  })
  void encodes(ChannelOrder order, ChannelType type, String colour, String expected) {
    int[] components =
        Arrays.stream(colour.split(" "))
            .mapToInt(
                component ->
                    type.isInteger()
                        ? Integer.parseInt(component)
                        : Float.floatToIntBits(Float.parseFloat(component)))
            .toArray();
    assertEquals(
        expected, HexFormat.of().formatHex(encode(new ImageFormat(order, type), components)));
  }

  @Test
  void aColourThatWasReadSurvivesBeingWritten() {
    Random random = new Random(4);
    for (ImageFormat format : ImageFormat.supported()) {
      for (int i = 0; i < 200; i++) {
        byte[] pixel = new byte[format.pixelSize()];
        random.nextBytes(pixel);
        int[] colour = decode(format, encode(format, decode(format, pixel)));
        assertArrayEquals(colour, decode(format, encode(format, colour)), format.toString());
        if (format.type() != ChannelType.HALF_FLOAT) {
          assertArrayEquals(decode(format, pixel), colour, format.toString());
        }
      }
    }
  }

  @Test
  void fillsInChannelsThatAreNotStored() {
    byte[] pixel = {(byte) 0xff};
    int one = Float.floatToIntBits(1);
    assertArrayEquals(
        new int[] {255, 0, 0, 1},
        decode(new ImageFormat(ChannelOrder.R, ChannelType.UNSIGNED_INT8), pixel));
    assertArrayEquals(
        new int[] {one, one, one, one},
        decode(new ImageFormat(ChannelOrder.INTENSITY, ChannelType.UNORM_INT8), pixel));
    assertArrayEquals(
        new int[] {0, 0, 0, one},
        decode(new ImageFormat(ChannelOrder.A, ChannelType.UNORM_INT8), pixel));
  }

  @Test
  void findsOnlySupportedFormats() {
    assertEquals(
        new ImageFormat(ChannelOrder.RGBA, ChannelType.FLOAT),
        ImageFormat.of(0x10B5, 0x10DE).orElseThrow());
    assertTrue(ImageFormat.of(ChannelOrder.RGB.code(), ChannelType.FLOAT.code()).isEmpty());
  }

  private static byte[] encode(ImageFormat format, int[] components) {
    byte[] pixel = new byte[format.pixelSize()];
    format.write(
        MemorySegment.ofArray(pixel),
        0,
        components[0],
        components[1],
        components[2],
        components[3]);
    return pixel;
  }

  private static int[] decode(ImageFormat format, byte[] pixel) {
    int[] colour = new int[ChannelOrder.COMPONENTS];
    Arrays.setAll(colour, component -> format.read(MemorySegment.ofArray(pixel), 0, component));
    return colour;
  }
}
