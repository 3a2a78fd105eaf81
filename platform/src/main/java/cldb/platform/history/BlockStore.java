package cldb.platform.history;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import cldb.engine.memory.MemoryBlock;
import cldb.engine.memory.ResourceException;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps blocks of bytes that never change: in memory up to a limit, and beyond it in a file. */
final class BlockStore implements AutoCloseable {
  static final int BLOCK_BYTES = 64 << 10;

  /** What a block takes in memory beside its bytes. */
  private static final int OVERHEAD_BYTES = 384;

  private final long memoryLimit;
  private final Map<Integer, Deque<Long>> freeSlots = new HashMap<>();
  private @Nullable FileChannel file;
  private @Nullable ByteBuffer transit;
  private long fileSize;
  private long inMemory;
  private long onDisk;

  /** Some bytes, for as long as anyone uses them. */
  final class Block {
    private final int size;
    private final @Nullable MemoryBlock memory;
    private final long place;
    private int users = 1;

    private Block(int size, @Nullable MemoryBlock memory, long place) {
      this.size = size;
      this.memory = memory;
      this.place = place;
    }

    /** Valid until the store is used again. */
    MemorySegment bytes() {
      return memory != null ? memory.segment() : read(place, size);
    }

    Block retain() {
      users++;
      return this;
    }

    void release() {
      if (--users > 0) {
        return;
      }
      if (memory != null) {
        memory.close();
        inMemory -= size + OVERHEAD_BYTES;
      } else {
        slotsFor(size).push(place);
        onDisk -= slotSize(size);
      }
    }
  }

  BlockStore(long memoryLimit) {
    this.memoryLimit = memoryLimit;
  }

  /** Throws {@link ResourceException} when there is no room. */
  Block keep(MemorySegment bytes) {
    int size = (int) bytes.byteSize();
    if (inMemory + size + OVERHEAD_BYTES > memoryLimit) {
      return new Block(size, null, write(bytes));
    }
    var memory = new MemoryBlock(size);
    memory.segment().copyFrom(bytes);
    inMemory += size + OVERHEAD_BYTES;
    return new Block(size, memory, 0);
  }

  long bytes() {
    return inMemory + onDisk;
  }

  private static int slotSize(int size) {
    return Integer.highestOneBit(2 * size - 1);
  }

  private Deque<Long> slotsFor(int size) {
    return freeSlots.computeIfAbsent(slotSize(size), _ -> new ArrayDeque<>());
  }

  private long write(MemorySegment bytes) {
    int size = (int) bytes.byteSize();
    Deque<Long> slots = slotsFor(size);
    if (slots.isEmpty()) {
      slots.push(fileSize);
      fileSize += slotSize(size);
    }
    ByteBuffer buffer = transit(size);
    MemorySegment.ofBuffer(buffer).copyFrom(bytes);
    try {
      while (buffer.hasRemaining()) {
        file().write(buffer, slots.element() + buffer.position());
      }
    } catch (IOException e) {
      throw failure(e);
    }
    onDisk += slotSize(size);
    return slots.pop();
  }

  private MemorySegment read(long place, int size) {
    ByteBuffer buffer = transit(size);
    try {
      while (buffer.hasRemaining()) {
        if (file().read(buffer, place + buffer.position()) < 0) {
          throw new IOException("it is cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return MemorySegment.ofBuffer(buffer.flip());
  }

  private ByteBuffer transit(int size) {
    if (transit == null) {
      transit = ByteBuffer.allocateDirect(BLOCK_BYTES);
    }
    return transit.clear().limit(size);
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(folder(), "cldb-history", ""), READ, WRITE, DELETE_ON_CLOSE);
    }
    return file;
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static ResourceException failure(IOException cause) {
    return new ResourceException(
        "the history's file in " + folder() + " failed: " + FileErrors.reason(cause));
  }

  /** Blocks in memory must have been released. */
  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException _) {
      // Nothing in it is wanted any more.
    }
  }
}
