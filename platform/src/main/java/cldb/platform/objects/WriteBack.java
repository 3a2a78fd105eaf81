package cldb.platform.objects;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import cldb.platform.wire.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Gives a host the bytes that a launch has changed in its memory, and no others: the host, or
 * another object over the same memory, may have changed those meanwhile.
 */
final class WriteBack implements AutoCloseable {
  /** The host's bytes are looked at in pieces of this size. */
  private static final long PIECE = 1 << 20;

  /** Changes that lie closer go in one write, with the host's own bytes between them. */
  private static final long GAP = 256;

  private final Arena arena;
  private final MemorySegment before;
  private final MemorySegment hosts;

  /** Remembers an object's bytes before a launch. */
  @SuppressWarnings("MustBeClosedChecker") // It owns the arena, and closes it.
  WriteBack(MemorySegment bytes) {
    arena = Arena.ofConfined();
    before = arena.allocate(bytes.byteSize()).copyFrom(bytes);
    hosts = arena.allocate(Math.min(PIECE, bytes.byteSize()));
  }

  /** Sends what has changed in one run of the object's bytes, which the host has at an address. */
  void send(MemorySegment after, long offset, long size, HostMemory host, long address) {
    for (long done = 0; done < size; done += PIECE) {
      long length = Math.min(PIECE, size - done);
      sendPiece(
          before.asSlice(offset + done, length),
          after.asSlice(offset + done, length),
          host,
          address + done);
    }
  }

  /** Sends what has changed in fine-grained SVM, whose other bytes the host may be writing. */
  void patch(MemorySegment after, HostMemory host, long address) {
    host.patch(address, before, after.asSlice(0, before.byteSize()));
  }

  private void sendPiece(MemorySegment old, MemorySegment now, HostMemory host, long address) {
    long start = nextChange(old, now, 0);
    if (start == now.byteSize()) {
      return;
    }
    MemorySegment merged = merged(old, now, host, address);
    while (start < now.byteSize()) {
      long end = endOfChanges(old, now, start);
      host.write(address + start, merged.asSlice(start, end - start));
      start = nextChange(old, now, end);
    }
  }

  /** What the host has there, with the launch's changes. */
  private MemorySegment merged(
      MemorySegment old, MemorySegment now, HostMemory host, long address) {
    MemorySegment theirs = hosts.asSlice(0, now.byteSize());
    host.read(address, theirs);
    if (theirs.mismatch(old) < 0) {
      return now;
    }
    for (long at = 0; at < now.byteSize(); at++) {
      if (differs(old, now, at)) {
        theirs.set(JAVA_BYTE, at, now.get(JAVA_BYTE, at));
      }
    }
    return theirs;
  }

  private static long nextChange(MemorySegment old, MemorySegment now, long from) {
    long size = now.byteSize();
    long found = MemorySegment.mismatch(old, from, size, now, from, size);
    return found < 0 ? size : from + found;
  }

  private static long endOfChanges(MemorySegment old, MemorySegment now, long start) {
    long end = start;
    for (long next; ; end = next) {
      next = Math.min(end + GAP, now.byteSize());
      if (MemorySegment.mismatch(old, end, next, now, end, next) < 0) {
        break;
      }
    }
    while (!differs(old, now, end - 1)) {
      end--;
    }
    return end;
  }

  private static boolean differs(MemorySegment old, MemorySegment now, long at) {
    return old.get(JAVA_BYTE, at) != now.get(JAVA_BYTE, at);
  }

  @Override
  public void close() {
    arena.close();
  }
}
