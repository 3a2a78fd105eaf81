package cldb.platform.recording;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.Checksum;

/**
 * The head of one piece of the file of commands. It checks itself, so that a wrong length is not
 * taken for a file that was cut short.
 *
 * @param isText whether the piece is compressed text, or else bytes of memory
 * @param isLast whether the file is whole if it ends after this piece
 */
record FrameHead(int length, boolean isText, boolean isLast) {
  static final int MAX_LENGTH = 0xFFFF;
  static final int HEAD_BYTES = 8;

  private static final int TEXT = 1;
  private static final int LAST = 2;
  private static final int CHECK = 0xA5;

  /** {@code sum} runs through all frames, so that none can be lost or moved. */
  void write(byte[] body, Checksum sum, OutputStream out) throws IOException {
    sum.update(body, 0, length);
    out.write(ByteBuffer.allocate(HEAD_BYTES).putInt(word()).putInt((int) sum.getValue()).array());
    out.write(body, 0, length);
  }

  /** Reads a frame's bytes into {@code body}. Empty if the file ends before the frame does. */
  static Optional<FrameHead> read(InputStream in, Checksum sum, byte[] body) throws IOException {
    ByteBuffer head = ByteBuffer.wrap(in.readNBytes(HEAD_BYTES));
    if (head.remaining() < HEAD_BYTES) {
      return Optional.empty();
    }
    int word = head.getInt();
    int flags = word >>> Byte.SIZE;
    var frame = new FrameHead(word >>> Short.SIZE, (flags & TEXT) != 0, (flags & LAST) != 0);
    Damage.unless(frame.word() == word, "a frame's head is wrong");
    if (in.readNBytes(body, 0, frame.length) < frame.length) {
      return Optional.empty();
    }
    sum.update(body, 0, frame.length);
    Damage.unless(head.getInt() == (int) sum.getValue(), "a checksum is wrong");
    return Optional.of(frame);
  }

  private int word() {
    int flags = (isText ? TEXT : 0) | (isLast ? LAST : 0);
    int check = (length ^ (length >>> Byte.SIZE) ^ flags ^ CHECK) & 0xFF;
    return (length << Short.SIZE) | (flags << Byte.SIZE) | check;
  }
}
