package cldb.fuzz;

import static java.awt.image.BufferedImage.TYPE_BYTE_BINARY;
import static java.awt.image.BufferedImage.TYPE_BYTE_INDEXED;
import static java.awt.image.BufferedImage.TYPE_USHORT_GRAY;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;

/** Pictures. A library decodes them, and cldb turns their rows into elements. */
final class PngTarget extends DataFileTarget {
  private static final int SIGNATURE_BYTES = 8;

  /** A chunk's length, name and checksum. */
  private static final int FRAME_BYTES = 3 * Integer.BYTES;

  PngTarget(Path scratch) throws IOException {
    super(scratch, "a.png");
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (String kernel : List.of("bytes", "vectors", "pixels")) {
      seeds.add(saved(kernel, "\"count\":6,\"shape\":[2,3]"));
    }
    for (int type : List.of(TYPE_BYTE_BINARY, TYPE_BYTE_INDEXED, TYPE_USHORT_GRAY)) {
      var file = new ByteArrayOutputStream();
      ImageIO.write(new BufferedImage(3, 2, type), "png", file);
      seeds.add(file.toByteArray());
    }
    return seeds;
  }

  @Override
  public List<String> words() {
    return List.of("PLTE", "IDAT", "\0\0\0\2tRNS......", "\0\0\0\3PLTE.......");
  }

  /** Mends the checksums, at which nearly every mutation would end. */
  @Override
  byte[] fileOf(byte[] input) {
    ByteBuffer file = ByteBuffer.wrap(input.clone());
    for (int chunk = SIGNATURE_BYTES; chunk + FRAME_BYTES <= input.length; ) {
      int length = file.getInt(chunk);
      if (length < 0 || length > input.length - chunk - FRAME_BYTES) {
        break;
      }
      CRC32 sum = new CRC32();
      sum.update(input, chunk + Integer.BYTES, Integer.BYTES + length);
      chunk += FRAME_BYTES + length;
      file.putInt(chunk - Integer.BYTES, (int) sum.getValue());
    }
    return file.array();
  }
}
