package cldb.platform.wire;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ByteChannel;

/** The frames of the driver's wire.h, buffered in both directions. For one thread at a time. */
final class Frames implements AutoCloseable {
  static final int VERSION = 3;
  static final int SLOTS = 150;
  static final int MAX_WORDS = 14;

  /** What comes from the driver. */
  enum Kind {
    HELLO,
    CALL,
    ANSWER,
    WRITE_FAILED
  }

  /** What the driver is asked to do. */
  enum Operation {
    RETURN,
    READ,
    WRITE,
    SYNC,
    MEASURE,
    ALLOCATE,
    FREE,
    PRINT,
    CALL_BACK,
    DIRECTORY,
    MAP,
    UNMAP,
    PATCH
  }

  /** One frame from the driver. */
  static final class Message {
    final Kind kind;
    final int slot;
    final long[] words = new long[MAX_WORDS];

    Message(Kind kind, int slot) {
      this.kind = kind;
      this.slot = slot;
    }
  }

  private static final Kind[] KINDS = Kind.values();
  private static final int MESSAGE_BYTES = (1 + MAX_WORDS) * Long.BYTES;
  private static final int REQUEST_WORDS = 6;
  private static final int BUFFER_BYTES = 16 << 10;
  private static final int MAX_SLICE_BYTES = 1 << 20;

  private final ByteChannel channel;
  private final ByteBuffer in = newBuffer().limit(0);
  private final ByteBuffer out = newBuffer();

  Frames(ByteChannel channel) {
    this.channel = channel;
  }

  private static ByteBuffer newBuffer() {
    return ByteBuffer.allocateDirect(BUFFER_BYTES).order(ByteOrder.nativeOrder());
  }

  Message receive() {
    need(MESSAGE_BYTES);
    int kind = in.getInt();
    int slot = in.getInt();
    if (kind < 0 || kind >= KINDS.length || slot < 0 || slot >= SLOTS) {
      throw new HostGoneException("the host sent something that is not a frame");
    }
    Message message = new Message(KINDS[kind], slot);
    for (int i = 0; i < MAX_WORDS; i++) {
      message.words[i] = in.getLong();
    }
    return message;
  }

  int receiveInt() {
    need(Integer.BYTES);
    return in.getInt();
  }

  long receiveWord() {
    need(Long.BYTES);
    return in.getLong();
  }

  /** Large segments are filled straight from the socket. */
  void receive(MemorySegment into) {
    long size = into.byteSize();
    need(size <= BUFFER_BYTES ? (int) size : 0);
    int buffered = (int) Math.min(size, in.remaining());
    MemorySegment.copy(MemorySegment.ofBuffer(in), 0, into, 0, buffered);
    in.position(in.position() + buffered);
    for (long done = buffered; done < size; done += MAX_SLICE_BYTES) {
      ByteBuffer slice = slice(into, done);
      while (slice.hasRemaining()) {
        read(slice);
      }
    }
  }

  /** Sends what the driver would; the launcher of an attached host speaks this way. */
  void send(Kind kind, int slot, long first) {
    out.putInt(kind.ordinal())
        .putInt(slot)
        .putLong(first)
        .put(new byte[(MAX_WORDS - 1) * Long.BYTES]);
    flush();
  }

  /** Requests wait in the buffer until something is to be received. */
  void send(Operation operation, long... words) {
    if (out.remaining() < (1 + REQUEST_WORDS) * Long.BYTES) {
      flush();
    }
    out.putLong(operation.ordinal());
    for (int i = 0; i < REQUEST_WORDS; i++) {
      out.putLong(i < words.length ? words[i] : 0);
    }
  }

  void send(MemorySegment bytes) {
    if (bytes.byteSize() > out.remaining()) {
      flush();
    }
    if (bytes.byteSize() <= out.remaining()) {
      out.put(bytes.asByteBuffer());
      return;
    }
    for (long done = 0; done < bytes.byteSize(); done += MAX_SLICE_BYTES) {
      write(slice(bytes, done));
    }
  }

  void flush() {
    write(out.flip());
    out.clear();
  }

  private static ByteBuffer slice(MemorySegment bytes, long start) {
    return bytes.asSlice(start, Math.min(MAX_SLICE_BYTES, bytes.byteSize() - start)).asByteBuffer();
  }

  private void need(int bytes) {
    flush();
    if (in.remaining() < bytes) {
      in.compact();
      while (in.position() < bytes) {
        read(in);
      }
      in.flip();
    }
  }

  private void read(ByteBuffer into) {
    try {
      if (channel.read(into) < 0) {
        throw new HostGoneException("the host has ended");
      }
    } catch (IOException e) {
      throw new HostGoneException(e);
    }
  }

  private void write(ByteBuffer bytes) {
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
    } catch (IOException e) {
      throw new HostGoneException(e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException _) {
      // The descriptor is released even so, and nothing more was to be sent.
    }
  }
}
