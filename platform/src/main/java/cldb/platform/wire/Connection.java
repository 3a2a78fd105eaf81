package cldb.platform.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.stack.HostStack;
import cldb.platform.wire.Frames.Kind;
import cldb.platform.wire.Frames.Message;
import cldb.platform.wire.Frames.Operation;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One thread of a host, which does as it is asked while it waits for the result of a call. It is
 * re-entrant: a callback may make calls of its own. For one thread at a time.
 */
public final class Connection implements HostMemory {
  /** A write up to this size travels with the call's result, instead of being confirmed. */
  private static final int MAX_UNCONFIRMED_BYTES = 4096;

  private static final int MAX_PATCH_BYTES = 16_384;
  private static final int MAX_PATH_BYTES = 1 << 16;

  private static final int STACK_SLOTS = 1024;
  private static final int MAX_STACK_BYTES = 32_768;

  private record Attached(long address, MemorySegment bytes) {}

  private final Frames frames;
  private final CallHandler handler;
  private final IntFunction<List<Attachment>> attachments;
  private final long thread;
  private final List<Attached> attached = new ArrayList<>();
  private final HostStack[] stacks = new HostStack[STACK_SLOTS + 1];
  private HostStack stack = HostStack.NONE;

  Connection(
      Frames frames, CallHandler handler, IntFunction<List<Attachment>> attachments, long thread) {
    this.frames = frames;
    this.handler = handler;
    this.attachments = attachments;
    this.thread = thread;
    Arrays.fill(stacks, HostStack.NONE);
  }

  /** The system's id of the host's thread. */
  public long thread() {
    return thread;
  }

  /** Where the thread made the call in progress. */
  public HostStack stack() {
    return stack;
  }

  @Override
  public void read(long address, MemorySegment into) {
    long size = into.byteSize();
    for (Attached part : attached) {
      if (part.address == address && part.bytes.byteSize() >= size) {
        MemorySegment.copy(part.bytes, 0, into, 0, size);
        return;
      }
    }
    frames.send(Operation.READ, address, size);
    frames.receive(into);
    if (frames.receiveWord() != 0) {
      throw new BadPointerException(address, "does not have " + size + " bytes that can be read");
    }
  }

  @Override
  public void write(long address, MemorySegment from) {
    if (address == 0) {
      throw unwritable(address);
    }
    frames.send(Operation.WRITE, address, from.byteSize());
    frames.send(from);
    if (from.byteSize() > MAX_UNCONFIRMED_BYTES) {
      confirmWrites();
    }
  }

  @Override
  public long allocate(long size, long alignment) {
    return ask(Operation.ALLOCATE, size, alignment);
  }

  @Override
  public void free(long address) {
    frames.send(Operation.FREE, address);
    frames.flush();
  }

  @Override
  public void patch(long address, MemorySegment before, MemorySegment after) {
    for (long at = 0; at < after.byteSize(); at += MAX_PATCH_BYTES) {
      long size = Math.min(MAX_PATCH_BYTES, after.byteSize() - at);
      if (MemorySegment.mismatch(before, at, at + size, after, at, at + size) >= 0) {
        frames.send(Operation.PATCH, address + at, size);
        frames.send(before.asSlice(at, size));
        frames.send(after.asSlice(at, size));
      }
    }
  }

  boolean mapPages(long address, long size) {
    return ask(Operation.MAP, address, size) == address;
  }

  void unmapPages(long address, long size) {
    frames.send(Operation.UNMAP, address, size);
    frames.flush();
  }

  /** The length of the string that ends in a NUL. */
  public long measure(long address) {
    long length = ask(Operation.MEASURE, address);
    if (length < 0) {
      throw new BadPointerException(address, "is not a string that ends in a NUL");
    }
    return length;
  }

  /** The host's working directory, or the root when it has none. */
  public Path workingDirectory() {
    byte[] name = new byte[Math.clamp(ask(Operation.DIRECTORY), 0, MAX_PATH_BYTES)];
    frames.receive(MemorySegment.ofArray(name));
    return Path.of("/").resolve(new String(name, UTF_8)).toAbsolutePath();
  }

  /** Calls a function of the host that has two to four parameters, and serves its calls. */
  void callBack(long function, long... arguments) {
    attached.clear();
    long[] words = {function, arguments.length, 0, 0, 0, 0};
    System.arraycopy(arguments, 0, words, 2, arguments.length);
    frames.send(Operation.CALL_BACK, words);
    serve();
  }

  void print(byte[] text) {
    frames.send(Operation.PRINT, 0, text.length);
    frames.send(MemorySegment.ofArray(text));
    answer();
  }

  @Override
  public void confirmWrites() {
    long failed = ask(Operation.SYNC);
    if (failed != 0) {
      throw unwritable(failed);
    }
  }

  /** Answers calls until the callback in progress returns, or the host's thread ends. */
  void serve() {
    for (Message message = frames.receive();
        message.kind != Kind.ANSWER;
        message = frames.receive()) {
      long result =
          switch (message.kind) {
            case CALL -> call(message);
            case WRITE_FAILED -> handler.outputFailed(this, unwritable(message.words[0]));
            case HELLO, ANSWER -> throw outOfStep();
          };
      frames.send(Operation.RETURN, result);
    }
  }

  private HostStack receiveStack() {
    int slot = frames.receiveInt();
    int size = frames.receiveInt();
    if (slot < 0 || slot > STACK_SLOTS || size < 0 || size > MAX_STACK_BYTES) {
      throw outOfStep();
    }
    if (size > 0) {
      byte[] description = new byte[size];
      frames.receive(MemorySegment.ofArray(description));
      stacks[slot] = HostStack.described(description);
    }
    return stacks[slot];
  }

  private long call(Message message) {
    HostStack outer = stack;
    stack = receiveStack();
    for (Attachment attachment : attachments.apply(message.slot)) {
      int size = attachment.size(message.words);
      if (size > 0) {
        MemorySegment bytes = MemorySegment.ofArray(new byte[size]);
        frames.receive(bytes);
        attached.add(new Attached(message.words[attachment.parameter()], bytes));
      }
    }
    if (frames.receiveWord() != 0) {
      attached.clear(); // reading them one by one will find the bad one
    }
    try {
      return handler.call(this, message.slot, message.words);
    } finally {
      stack = outer;
      attached.clear();
    }
  }

  private long ask(Operation operation, long... words) {
    frames.send(operation, words);
    return answer();
  }

  private long answer() {
    Message message = frames.receive();
    if (message.kind != Kind.ANSWER) {
      throw outOfStep();
    }
    return message.words[0];
  }

  private HostGoneException outOfStep() {
    frames.close();
    return new HostGoneException("the host's frames are out of step");
  }

  private static BadPointerException unwritable(long address) {
    return new BadPointerException(address, "cannot be written, or is too small");
  }
}
