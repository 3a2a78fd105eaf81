package cldb.platform.data;

import static cldb.platform.data.PngFile.FULL_16;
import static cldb.platform.data.PngFile.FULL_8;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.ImageFormat;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * Turns PNG samples into the numbers of buffers and images, and back. Floating numbers run from 0
 * to 1, and integers are the samples themselves. No gamma is applied in either direction.
 */
public final class Pictures {
  private Pictures() {}

  /** Returns the type that holds one stored pixel, such as {@code uchar4}. */
  public static Type pixelType(ImageFormat format) {
    ChannelType channel = format.type();
    ScalarType scalar =
        switch (channel) {
          case FLOAT -> ScalarType.FLOAT;
          case HALF_FLOAT -> ScalarType.HALF;
          default -> ScalarType.integer(channel.size(), channel.isSigned());
        };
    return scalar.withComponents(channel.isPacked() ? 1 : format.order().channels());
  }

  /** Fills a buffer with this many numbers for each pixel. */
  public static void readBuffer(Path png, int channels, Elements target) throws IOException {
    int full = PngFile.shapeOf(png).greatest();
    PngFile.read(
        png,
        channels,
        (pixel, samples) -> {
          for (int c = 0; c < channels; c++) {
            long number = pixel * channels + c;
            ScalarType type = target.typeOf(number);
            target.set(
                number,
                type.isFloating()
                    ? Scalars.fromReal(type, samples[c] / (double) full)
                    : narrow(samples[c], full, type.size()));
          }
        });
  }

  /** Writes a buffer that has one to four numbers for each pixel. */
  public static void writeBuffer(Elements source, int width, int height, OutputStream out)
      throws IOException {
    int channels = (int) (source.numbers() / ((long) width * height));
    int full = source.typeOf(0) == ScalarType.USHORT ? FULL_16 : FULL_8;
    PngFile.write(
        new PngFile.Shape(width, height, channels, full),
        (pixel, samples) -> {
          for (int c = 0; c < channels; c++) {
            long number = pixel * channels + c;
            ScalarType type = source.typeOf(number);
            long bits = source.get(number);
            samples[c] =
                type.isFloating()
                    ? quantize(Scalars.toReal(type, bits), full)
                    : Math.clamp(type == ScalarType.CHAR ? bits & FULL_8 : bits, 0, full);
          }
        },
        out);
  }

  /** Fills an image's tightly packed pixels. An image of one channel gets the grey. */
  public static void readImage(Path png, ImageFormat format, MemorySegment pixels)
      throws IOException {
    ImageFormat plain = withoutGamma(format);
    int full = PngFile.shapeOf(png).greatest();
    int[] colour = new int[ChannelOrder.COMPONENTS];
    PngFile.read(
        png,
        isGrey(format) ? 1 : ChannelOrder.COMPONENTS,
        (pixel, samples) -> {
          for (int component = 0; component < colour.length; component++) {
            int sample = samples[Math.min(component, samples.length - 1)];
            colour[component] =
                format.type().isInteger()
                    ? narrow(sample, full, format.type().size())
                    : Float.floatToRawIntBits(sample / (float) full);
          }
          plain.write(
              pixels, pixel * format.pixelSize(), colour[0], colour[1], colour[2], colour[3]);
        });
  }

  /** Writes an image's tightly packed pixels; its slices lie one below the other. */
  public static void writeImage(
      ImageFormat format, MemorySegment pixels, int width, OutputStream out) throws IOException {
    ImageFormat plain = withoutGamma(format);
    ChannelType type = format.type();
    int full =
        type == ChannelType.UNORM_INT16 || type == ChannelType.UNSIGNED_INT16 ? FULL_16 : FULL_8;
    int rows = (int) (pixels.byteSize() / format.pixelSize() / width);
    int channels =
        isGrey(format) ? 1 : format.order() == ChannelOrder.RG ? 3 : ChannelOrder.COMPONENTS;
    PngFile.write(
        new PngFile.Shape(width, rows, channels, full),
        (pixel, samples) -> {
          for (int c = 0; c < channels; c++) {
            int component = format.order() == ChannelOrder.A ? ChannelOrder.COMPONENTS - 1 : c;
            int bits = plain.read(pixels, pixel * format.pixelSize(), component);
            long whole = type.isSigned() ? bits : Integer.toUnsignedLong(bits);
            samples[c] =
                type.isInteger()
                    ? Math.clamp(whole, 0, full)
                    : quantize(Float.intBitsToFloat(bits), full);
          }
        },
        out);
  }

  private static boolean isGrey(ImageFormat format) {
    return format.order().channels() == 1;
  }

  private static ImageFormat withoutGamma(ImageFormat format) {
    return switch (format.order()) {
      case SRGBA -> new ImageFormat(ChannelOrder.RGBA, format.type());
      case SBGRA -> new ImageFormat(ChannelOrder.BGRA, format.type());
      default -> format;
    };
  }

  private static int narrow(int sample, int full, long bytes) {
    return bytes == 1 && full == FULL_16 ? sample >> Byte.SIZE : sample;
  }

  private static int quantize(double value, int full) {
    return Math.clamp(Math.round(value * full), 0, full);
  }
}
