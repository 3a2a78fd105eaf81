package cldb.fuzz;

import cldb.platform.api.Platform;
import cldb.platform.wire.Attachment;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.List;

/** One connection of a made-up host. It speaks wire.h as the C driver does. */
final class ScriptDriver implements AutoCloseable {
  static final int SLOTS = 150;

  private static final int VERSION = 3;
  private static final int WORDS = 14;
  private static final int REQUEST_BYTES = 7 * Long.BYTES;
  private static final int STACK_HEADER_BYTES = 8;
  private static final int MAX_ATTACHED = 4096;

  /** Sending more zeros in place of memory that is not there would only take time. */
  private static final int MAX_TRANSFER = 1 << 20;

  enum Role {
    LIFELINE,
    CALLS,
    MEMORY,
    CALLBACKS
  }

  enum Kind {
    HELLO,
    CALL,
    ANSWER,
    WRITE_FAILED
  }

  private enum Operation {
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

  private final SocketChannel channel;
  private final ScriptMemory memory;
  private long failedWrite;

  ScriptDriver(SocketAddress address, ScriptMemory memory) throws IOException {
    this.channel = SocketChannel.open(address);
    this.memory = memory;
  }

  static byte[] frame(Kind kind, int slot, List<Long> words) {
    ByteBuffer frame = buffer((1 + WORDS) * Long.BYTES).putInt(kind.ordinal()).putInt(slot);
    words.stream().limit(WORDS).forEach(frame::putLong);
    return frame.array();
  }

  static byte[] hello(Role role, long token) {
    List<Long> words = List.of((long) role.ordinal(), token, 0L, 0L, 0L, 0L, ScriptMemory.ROOTS);
    return frame(Kind.HELLO, VERSION, words);
  }

  /** Returns once cldb knows the process, if this is its lifeline. */
  ScriptDriver greet(Role role, long token) throws IOException {
    send(hello(role, token));
    if (role == Role.LIFELINE) {
      receive(SLOTS * WORDS * 2);
    }
    return this;
  }

  long call(int slot, List<Long> arguments) throws IOException {
    byte[] frame = frame(Kind.CALL, slot, arguments);
    long[] words = new long[WORDS];
    buffer(frame).asLongBuffer().get(1, words);
    send(frame);
    send(new byte[STACK_HEADER_BYTES]);
    boolean readable = true;
    for (Attachment part : Platform.attachments(slot)) {
      long count = part.counter() < 0 ? 1 : words[part.counter()] & 0xffff_ffffL;
      if (words[part.parameter()] != 0 && count * part.unit() <= MAX_ATTACHED) {
        readable &= sendMemory(words[part.parameter()], count * part.unit());
      }
    }
    sendFlag(!readable);
    long result = serve();
    if (failedWrite != 0) {
      send(frame(Kind.WRITE_FAILED, 0, List.of(takeFailedWrite())));
      return serve();
    }
    return result;
  }

  /** Does as cldb asks, until that returns a result. */
  long serve() throws IOException {
    while (true) {
      ByteBuffer request = receive(REQUEST_BYTES);
      Operation operation = Operation.values()[(int) request.getLong()];
      long first = request.getLong();
      long second = request.getLong();
      switch (operation) {
        case RETURN -> {
          return first;
        }
        case READ -> sendFlag(!sendMemory(first, second));
        case WRITE -> write(first, receive(second));
        case SYNC -> answer(takeFailedWrite());
        case MEASURE -> answer(memory.measure(first));
        case ALLOCATE -> answer(memory.allocate(first));
        case MAP -> answer(0);
        case UNMAP -> {}
        case PATCH -> receive(2 * second);
        case PRINT -> answer(receive(second).capacity());
        case CALL_BACK, DIRECTORY -> answer(0);
        case FREE -> {}
      }
    }
  }

  /** Sends bytes as they are, and waits until cldb has hung up. */
  void sendLast(byte[] bytes) throws IOException {
    send(bytes);
    channel.shutdownOutput();
    while (true) {
      receive(REQUEST_BYTES);
    }
  }

  private void write(long address, ByteBuffer bytes) {
    if (memory.slice(address, bytes.capacity()) instanceof ByteBuffer place) {
      place.put(bytes);
    } else if (failedWrite == 0) {
      failedWrite = address;
    }
  }

  private long takeFailedWrite() {
    long address = failedWrite;
    failedWrite = 0;
    return address;
  }

  private boolean sendMemory(long address, long size) throws IOException {
    if (size > MAX_TRANSFER) {
      throw new EOFException("the host ends in the middle of a transfer");
    }
    ByteBuffer bytes = memory.slice(address, size);
    channel.write(bytes == null ? buffer(size) : bytes);
    return bytes != null;
  }

  private void sendFlag(boolean flag) throws IOException {
    send(buffer(Long.BYTES).putLong(flag ? 1 : 0).array());
  }

  private void answer(long word) throws IOException {
    send(frame(Kind.ANSWER, 0, List.of(word)));
  }

  private void send(byte[] bytes) throws IOException {
    channel.write(buffer(bytes));
  }

  private ByteBuffer receive(long size) throws IOException {
    ByteBuffer bytes = buffer(size);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes.flip();
  }

  private static ByteBuffer buffer(long size) {
    return buffer(new byte[(int) size]);
  }

  private static ByteBuffer buffer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
