package cldb.engine.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Off-heap bytes, zero at first. A sub-buffer shares those of its root. The memory goes back when
 * the root has been closed and no launch uses it.
 */
public final class Buffer implements AutoCloseable {
  /** That of the widest type, long16. */
  public static final int ALIGNMENT = 128;

  private final MemorySegment segment;
  private final Buffer root;
  private final @Nullable Arena arena;
  private final AtomicInteger users = new AtomicInteger(1);
  private final UndoLock undoLock;
  private Object identity = this;
  private boolean closed;
  private volatile @Nullable Unwritten unwritten;
  private int id;

  private Buffer(MemorySegment segment, @Nullable Buffer root, @Nullable Arena arena) {
    this.segment = segment;
    this.root = root == null ? this : root;
    this.arena = arena;
    this.undoLock = root == null ? new UndoLock() : root.undoLock;
  }

  /** One of the buffers that in turn show one memory, which any object can stand for. */
  public static Buffer allocate(long size, Object identity) {
    Buffer buffer = allocate(size);
    buffer.identity = identity;
    return buffer;
  }

  /** Throws {@link ResourceException} when the machine has too little memory. */
  @SuppressWarnings("MustBeClosedChecker") // The buffer owns the arena, and closes it.
  public static Buffer allocate(long size) {
    MachineMemory.take(size);
    try {
      Arena arena = Arena.ofShared();
      return new Buffer(Zeros.allocate(arena, size), null, arena);
    } catch (RuntimeException e) {
      MachineMemory.giveBack(size);
      throw e;
    }
  }

  /**
   * A buffer that needs no closing, because the garbage collector frees it. Such buffers together
   * may be as large as the JVM's heap.
   */
  public static Buffer collected(long size) {
    return new Buffer(Zeros.written(Arena.ofAuto(), size), null, null);
  }

  /** Native memory that the caller owns, such as a mapped file. It must be aligned. */
  public static Buffer over(MemorySegment segment) {
    return new Buffer(segment, null, null);
  }

  /** A sub-buffer. Closing it does nothing. */
  public Buffer slice(long offset, long size) {
    return new Buffer(segment.asSlice(offset, size), root, null);
  }

  /** The same, with the {@link #id} that it had when a launch ran that is now repeated. */
  public Buffer slice(long offset, long size, int knownId) {
    Buffer part = slice(offset, size);
    part.id = knownId;
    return part;
  }

  public MemorySegment segment() {
    return segment;
  }

  public long address() {
    return segment.address();
  }

  public long size() {
    return segment.byteSize();
  }

  /** Tells the check for uninitialized values that a launch finds no values in the whole root. */
  public void markUnset() {
    setUnwritten(new Unwritten(ByteRanges.of(0, root.size()), () -> "its buffer"));
  }

  /** Tells it so of some bytes of the root, or of none. */
  public void setUnwritten(@Nullable Unwritten bytes) {
    root.unwritten = bytes;
  }

  public @Nullable Unwritten unwritten() {
    return root.unwritten;
  }

  /** Whether some bytes of the root have no values. */
  public boolean isUnset() {
    return root.unwritten != null;
  }

  /** The id in pointers to it, from {@link AllocationIds}; 0 if each launch gives it one. */
  public int id() {
    return id;
  }

  void identify(int given) {
    id = given;
  }

  public Buffer root() {
    return root;
  }

  /** An empty root that shows the past of this one's, which has been closed. */
  public Buffer standIn() {
    return allocate(root.size(), root.identity);
  }

  /** Whether the two have one root, or one root stands in for the other. */
  public boolean isOfSameMemory(Buffer other) {
    return root.identity == other.root.identity;
  }

  public long offsetInRoot() {
    return address() - root.address();
  }

  /** Writes to it while a launch may be running, at a time when that cannot undo the write. */
  public void transfer(Runnable write) {
    undoLock.transfer(write);
  }

  UndoLock undoLock() {
    return undoLock;
  }

  /** Keeps the memory from going back until {@link #release}. */
  public void retain() {
    if (root.users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw new IllegalStateException("the buffer has been closed");
    }
  }

  public void release() {
    if (root.users.decrementAndGet() == 0 && root.arena != null) {
      root.arena.close();
      MachineMemory.giveBack(root.size());
    }
  }

  @Override
  public synchronized void close() {
    if (arena != null && !closed) {
      closed = true;
      release();
    }
  }
}
