package cldb.platform.data;

import ar.com.hjg.pngj.ImageInfo;
import ar.com.hjg.pngj.ImageLineInt;
import ar.com.hjg.pngj.PngReader;
import ar.com.hjg.pngj.PngWriter;
import ar.com.hjg.pngj.PngjOutputException;
import ar.com.hjg.pngj.chunks.PngChunkPLTE;
import ar.com.hjg.pngj.chunks.PngChunkTRNS;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Reads and writes PNG files a row at a time, whatever their colour type. */
public final class PngFile {
  /** The greatest samples of 8 and of 16 bits. */
  static final int FULL_8 = 255;

  static final int FULL_16 = 65535;

  /** 16384 x 16384, the most that GPUs take. A tiny file can claim any size. */
  private static final long MAX_PIXELS = 1L << 28;

  /** Enough for 8K video. The library holds such a picture whole, at 16 bytes a pixel. */
  private static final long MAX_INTERLACED_PIXELS = 1L << 25;

  /** Chunks that change no sample. Programs write odd ones, which must do no harm. */
  private static final List<String> METADATA =
      List.of("tEXt", "zTXt", "iTXt", "iCCP", "sBIT", "bKGD", "hIST", "sPLT", "tIME", "pHYs");

  /** The longest side that the library takes. */
  public static final int MAX_SIDE = ImageInfo.MAX_COLS_ROW;

  private static final String DAMAGED = "it is not a PNG file, or it is damaged";
  private static final long SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int LAST_CHUNK = 0x49454E44; // IEND
  private static final int CHECKSUM_BYTES = 4;

  /**
   * The size and depth of a picture.
   *
   * @param channels 1 for grey, 2 with alpha, 3 for colour, 4 with alpha
   * @param greatest the value of a full sample: 255 or 65535
   */
  public record Shape(int width, int height, int channels, int greatest) {
    /** Tells whether samples have 16 bits. */
    public boolean isDeep() {
      return greatest == FULL_16;
    }
  }

  /** Moves the samples of one pixel, whose index counts along the rows. */
  @FunctionalInterface
  interface PixelAccess {
    /** Reads or fills {@code samples}. */
    void at(long pixel, int[] samples);
  }

  private interface Reading<T> {
    T from(PngReader reader) throws IOException;
  }

  private PngFile() {}

  /** Reads the header alone. */
  public static Shape shapeOf(Path path) throws IOException {
    return open(path, PngFile::shapeOf);
  }

  /** Hands over every pixel, converted to this many channels. */
  static void read(Path path, int channels, PixelAccess target) throws IOException {
    open(
        path,
        reader -> {
          Shape shape = shapeOf(reader);
          int[] rgba = new int[4];
          int[] samples = new int[channels];
          int[][] palette = reader.imgInfo.indexed ? palette(reader) : new int[0][];
          int[] clear = clearColour(reader);
          for (int y = 0; y < shape.height(); y++) {
            int[] row = ((ImageLineInt) reader.readRow()).getScanline();
            for (int x = 0; x < shape.width(); x++) {
              int[] colour =
                  reader.imgInfo.indexed
                      ? palette[row[x]]
                      : expand(reader.imgInfo, row, x, clear, rgba);
              reduce(colour, samples);
              target.at((long) y * shape.width() + x, samples);
            }
          }
          return shape;
        });
  }

  /** Writes the pixels that {@code source} fills in. */
  static void write(Shape shape, PixelAccess source, OutputStream out) throws IOException {
    int channels = shape.channels();
    int depth = shape.isDeep() ? Short.SIZE : Byte.SIZE;
    var info =
        new ImageInfo(shape.width(), shape.height(), depth, channels % 2 == 0, channels < 3, false);
    try {
      var writer = new PngWriter(out, info);
      writer.setShouldCloseStream(false);
      int[] samples = new int[channels];
      int[] row = new int[info.samplesPerRow];
      for (int y = 0; y < shape.height(); y++) {
        for (int x = 0; x < shape.width(); x++) {
          source.at((long) y * shape.width() + x, samples);
          System.arraycopy(samples, 0, row, x * channels, channels);
        }
        writer.writeRowInt(row);
      }
      writer.end();
    } catch (PngjOutputException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static <T> T open(Path path, Reading<T> reading) throws IOException {
    requireWholeChunks(path);
    try (InputStream in = Files.newInputStream(path)) {
      var reader = new PngReader(in, false);
      long pixels = (long) reader.imgInfo.cols * reader.imgInfo.rows;
      if (pixels > MAX_PIXELS) {
        throw new IOException("it has more than " + MAX_PIXELS + " pixels");
      }
      if (pixels > MAX_INTERLACED_PIXELS && reader.isInterlaced()) {
        throw new IOException(
            "it is interlaced, and has more than " + MAX_INTERLACED_PIXELS + " pixels");
      }
      METADATA.forEach(reader::addChunkToSkip);
      reader.setMaxTotalBytesRead(Long.MAX_VALUE);
      return reading.from(reader);
    } catch (RuntimeException e) {
      // The library meets damage with exceptions of every kind.
      throw new IOException(DAMAGED, e);
    }
  }

  /** The library allocates as much as a chunk claims to hold, before it reads any of it. */
  private static void requireWholeChunks(Path path) throws IOException {
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
      if (in.readLong() != SIGNATURE) {
        throw new IOException(DAMAGED);
      }
      for (int name = 0; name != LAST_CHUNK && in.available() > 0; ) {
        long length = Integer.toUnsignedLong(in.readInt());
        name = in.readInt();
        in.skipNBytes(length + CHECKSUM_BYTES);
      }
    } catch (EOFException e) {
      throw new IOException(DAMAGED, e);
    }
  }

  private static Shape shapeOf(PngReader reader) {
    ImageInfo info = reader.imgInfo;
    int channels = info.channels;
    if (info.indexed) {
      channels = reader.getMetadata().getTRNS() == null ? 3 : 4;
    }
    return new Shape(info.cols, info.rows, channels, greatest(info));
  }

  private static int greatest(ImageInfo info) {
    return info.bitDepth == Short.SIZE ? FULL_16 : FULL_8;
  }

  /** The samples that stand for a transparent pixel, which optimizers write in place of alpha. */
  private static int[] clearColour(PngReader reader) {
    PngChunkTRNS transparency = reader.getMetadata().getTRNS();
    if (transparency == null || reader.imgInfo.indexed || reader.imgInfo.alpha) {
      return new int[0];
    }
    return reader.imgInfo.greyscale ? new int[] {transparency.getGray()} : transparency.getRGB();
  }

  private static int[][] palette(PngReader reader) {
    PngChunkPLTE colours = reader.getMetadata().getPLTE();
    PngChunkTRNS transparency = reader.getMetadata().getTRNS();
    int[] alphas = transparency == null ? new int[0] : transparency.getPalletteAlpha();
    int[][] palette = new int[colours.getNentries()][4];
    for (int i = 0; i < palette.length; i++) {
      colours.getEntryRgb(i, palette[i]);
      palette[i][3] = i < alphas.length ? alphas[i] : FULL_8;
    }
    return palette;
  }

  private static int[] expand(ImageInfo info, int[] row, int x, int[] clear, int[] rgba) {
    int first = x * info.channels;
    if (info.channels < 3) {
      int scale = info.bitDepth < 8 ? FULL_8 / ((1 << info.bitDepth) - 1) : 1;
      Arrays.fill(rgba, row[first] * scale);
    } else {
      System.arraycopy(row, first, rgba, 0, 3);
    }
    int end = first + info.channels;
    if (info.alpha) {
      rgba[3] = row[end - 1];
    } else {
      rgba[3] = Arrays.equals(row, first, end, clear, 0, clear.length) ? 0 : greatest(info);
    }
    return rgba;
  }

  private static void reduce(int[] rgba, int[] samples) {
    System.arraycopy(rgba, 0, samples, 0, samples.length);
    if (samples.length < 3) {
      // The luma of ITU-R BT.601, as most programs make grey.
      samples[0] = (299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2] + 500) / 1000;
    }
    if (samples.length == 2) {
      samples[1] = rgba[3];
    }
  }
}
