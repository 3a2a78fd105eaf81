package cldb.platform.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads what a {@link FrameWriter} wrote. */
final class FrameReader implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Far above a launch with all the arguments that it can have. */
  private static final int MAX_LINE_BYTES = 16 << 20;

  private final InputStream in;
  private final long end;
  private final Checksum sum = new CRC32C();
  private final Inflater inflater = new Inflater(true);
  private final byte[] body = new byte[FrameHead.MAX_LENGTH];
  private final byte[] text = new byte[BUFFER_BYTES];
  private FrameHead frame = new FrameHead(0, false, true);
  private long position;
  private int bodyTaken;
  private int textTaken;
  private int textLength;

  /** Reads a file up to the frame that ends at {@code end}. */
  FrameReader(Path file, long end) throws IOException {
    // An interrupt would close a channel.
    this.in = new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER_BYTES);
    this.end = end;
  }

  /** How many bytes of the file have been read. */
  long position() {
    return position;
  }

  /** Checks all frames, and returns where the last whole command ends. */
  long verify() {
    long whole = 0;
    while (advance()) {
      whole = frame.isLast() ? position : whole;
    }
    return whole;
  }

  /** Empty at the end. */
  Optional<String> line() {
    Damage.unless(bytesLeft() == 0, "some bytes belong to no command");
    var line = new ByteArrayOutputStream();
    while (fillText()) {
      int start = textTaken;
      while (textTaken < textLength && text[textTaken] != '\n') {
        textTaken++;
      }
      line.write(text, start, textTaken - start);
      Damage.unless(line.size() <= MAX_LINE_BYTES, "a command is too long");
      if (textTaken < textLength) {
        textTaken++;
        return Optional.of(line.toString(UTF_8));
      }
    }
    Damage.unless(line.size() == 0, "a command is cut short");
    return Optional.empty();
  }

  void bytes(MemorySegment into) {
    for (long done = 0; done < into.byteSize(); ) {
      Damage.unless(
          bytesLeft() > 0 || (textTaken == textLength && !inflate() && advance()),
          "a command's bytes are missing");
      int count = (int) Math.min(bytesLeft(), into.byteSize() - done);
      MemorySegment.copy(MemorySegment.ofArray(body), bodyTaken, into, done, count);
      bodyTaken += count;
      done += count;
    }
  }

  /** How many bytes can follow at most. */
  long remaining() {
    return end - position + bytesLeft();
  }

  private int bytesLeft() {
    return frame.isText() ? 0 : frame.length() - bodyTaken;
  }

  private boolean fillText() {
    while (textTaken == textLength && !inflate()) {
      if (!advance()) {
        return false;
      }
      Damage.unless(bytesLeft() == 0, "some bytes belong to no command");
    }
    return true;
  }

  private boolean inflate() {
    try {
      textLength = inflater.inflate(text);
      textTaken = 0;
      return textLength > 0;
    } catch (DataFormatException _) {
      throw new Damage("its text cannot be unpacked");
    }
  }

  private boolean advance() {
    try {
      Optional<FrameHead> next = position < end ? FrameHead.read(in, sum, body) : Optional.empty();
      if (next.isPresent()) {
        frame = next.get();
        position += FrameHead.HEAD_BYTES + frame.length();
        bodyTaken = 0;
        inflater.setInput(body, 0, frame.isText() ? frame.length() : 0);
      }
      return next.isPresent();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    inflater.end();
    try {
      in.close();
    } catch (IOException _) {
      // It was only read.
    }
  }
}
