package cldb.platform.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.Deflater;

/** Writes lines of JSON, each followed by the bytes that it announces. */
final class FrameWriter implements Closeable {
  private static final int BUFFER_BYTES = 1 << 20;

  private final OutputStream file;
  private final OutputStream out;
  private final Checksum sum = new CRC32C();

  /** One stream for all lines, so that a command like an earlier one takes a few bytes. */
  private final Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);

  private final StringBuilder text = new StringBuilder();
  private final byte[] body = new byte[FrameHead.MAX_LENGTH];
  private int length;
  private boolean isText;

  FrameWriter(OutputStream file) {
    this.file = file;
    this.out = new BufferedOutputStream(file, BUFFER_BYTES);
  }

  void line(JsonObject line) {
    text.append(line).append('\n');
  }

  void bytes(MemorySegment bytes) {
    compressText();
    for (long done = 0; done < bytes.byteSize(); ) {
      makeRoom(false);
      int count = (int) Math.min(body.length - length, bytes.byteSize() - done);
      MemorySegment.copy(bytes, done, MemorySegment.ofArray(body), length, count);
      length += count;
      done += count;
    }
  }

  /** Hands everything so far to the system, where it outlasts this process. */
  void commit() {
    compressText();
    writeFrame(true);
  }

  private void compressText() {
    if (!text.isEmpty()) {
      deflater.setInput(text.toString().getBytes(UTF_8));
      text.setLength(0);
      do {
        makeRoom(true);
        length += deflater.deflate(body, length, body.length - length, Deflater.SYNC_FLUSH);
      } while (length == body.length);
    }
  }

  private void makeRoom(boolean forText) {
    if (length == body.length || (length > 0 && isText != forText)) {
      writeFrame(false);
    }
    isText = forText;
  }

  private void writeFrame(boolean isLast) {
    try {
      new FrameHead(length, isText, isLast).write(body, sum, out);
      length = 0;
      if (isLast) {
        out.flush();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What has not been committed is dropped. */
  @Override
  public void close() throws IOException {
    deflater.end();
    file.close();
  }
}
