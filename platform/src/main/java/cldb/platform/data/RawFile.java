package cldb.platform.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;

/** Moves bytes between files and memory of any size. */
public final class RawFile {
  private static final int PIECE_BYTES = 1 << 17;

  private RawFile() {}

  /** Fills the memory from the start of a file. */
  public static void read(Path path, MemorySegment into) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      read(in, into);
    }
  }

  /** Fills the memory from a stream. */
  public static void read(InputStream in, MemorySegment into) throws IOException {
    byte[] piece = pieceFor(into);
    for (long at = 0; at < into.byteSize(); at += piece.length) {
      int count = (int) Math.min(piece.length, into.byteSize() - at);
      if (in.readNBytes(piece, 0, count) < count) {
        throw new IOException("it ends too early");
      }
      MemorySegment.copy(piece, 0, into, JAVA_BYTE, at, count);
    }
  }

  /** Writes all of the memory. */
  public static void write(MemorySegment from, OutputStream out) throws IOException {
    byte[] piece = pieceFor(from);
    for (long at = 0; at < from.byteSize(); at += piece.length) {
      int count = (int) Math.min(piece.length, from.byteSize() - at);
      MemorySegment.copy(from, JAVA_BYTE, at, piece, 0, count);
      out.write(piece, 0, count);
    }
  }

  private static byte[] pieceFor(MemorySegment memory) {
    return new byte[(int) Math.min(PIECE_BYTES, memory.byteSize())];
  }
}
