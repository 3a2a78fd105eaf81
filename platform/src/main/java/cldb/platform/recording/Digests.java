package cldb.platform.recording;

import java.lang.foreign.MemorySegment;
import java.util.zip.Checksum;

/** Sums up the bytes of buffers and images. */
public final class Digests {
  private static final int PIECE_BYTES = 16 << 10;

  private Digests() {}

  /** Goes through an array, since Java 24's checksums refuse memory that threads share. */
  public static void add(Checksum sum, MemorySegment bytes) {
    byte[] piece = new byte[(int) Math.min(PIECE_BYTES, bytes.byteSize())];
    for (long at = 0; at < bytes.byteSize(); at += piece.length) {
      int length = (int) Math.min(piece.length, bytes.byteSize() - at);
      MemorySegment.copy(bytes, at, MemorySegment.ofArray(piece), 0, length);
      sum.update(piece, 0, length);
    }
  }
}
