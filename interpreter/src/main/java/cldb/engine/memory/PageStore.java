package cldb.engine.memory;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies of pages: in memory up to the budget, and beyond it in a temporary file that has no
 * name. A place is an address, or the complement of an offset in the file.
 */
final class PageStore implements AutoCloseable {
  /** For all launches of the process together. */
  static final long BUDGET = 256L << 20;

  private static final int SLAB = 1 << 20;

  /** Slabs outlive a launch, because fresh memory costs more in page faults than the copy does. */
  private static final Deque<Long> SPARE_SLABS = new ArrayDeque<>();

  private static long allocated;

  private final Deque<Long> slabs = new ArrayDeque<>();
  private final Deque<Room> freed = new ArrayDeque<>();
  private @Nullable FileChannel file;
  private long fileSize;

  /** A place for some pages in a row. */
  record Room(long place, int pages) {}

  /** The place so many pages further. */
  static long after(long place, int pages) {
    long bytes = (long) pages << Journal.PAGE_BITS;
    return place >= 0 ? place + bytes : place - bytes;
  }

  /** For at least one page, and at most so many. */
  Room reserve(int pages) {
    Room room = freed.isEmpty() ? grow() : freed.pop();
    if (room.pages <= pages) {
      return room;
    }
    free(after(room.place, pages), room.pages - pages);
    return new Room(room.place, pages);
  }

  private Room grow() {
    long place = takeSlab();
    if (place == 0) {
      place = ~fileSize;
      fileSize += SLAB;
    } else {
      slabs.push(place);
    }
    return new Room(place, SLAB >> Journal.PAGE_BITS);
  }

  private static long takeSlab() {
    synchronized (SPARE_SLABS) {
      if (!SPARE_SLABS.isEmpty()) {
        return SPARE_SLABS.pop();
      }
      if (allocated >= BUDGET) {
        return 0;
      }
      allocated += SLAB;
      return RawMemory.allocate(SLAB);
    }
  }

  void save(Buffer buffer, long offset, int size, long place) {
    if (place >= 0) {
      RawMemory.copy(buffer.address() + offset, place, size);
      return;
    }
    try {
      ByteBuffer bytes = view(buffer, offset, size);
      while (bytes.hasRemaining()) {
        file().write(bytes, ~place + bytes.position());
      }
    } catch (IOException e) {
      // The message of a failure to create the file is only the file's name.
      String reason =
          e instanceof FileSystemException ? "no file can be made there" : e.getMessage();
      throw new ResourceException(
          ("the launch's history fits neither in %d MiB of memory nor in %s (%s); make room there,"
                  + " or name another folder with CLDB_JAVA_OPTIONS=-Djava.io.tmpdir=DIR")
              .formatted(BUDGET >> 20, folder(), reason));
    }
  }

  void restore(Buffer buffer, long offset, int size, long place) {
    if (place >= 0) {
      RawMemory.copy(place, buffer.address() + offset, size);
      return;
    }
    try {
      ByteBuffer bytes = view(buffer, offset, size);
      while (bytes.hasRemaining()) {
        if (file().read(bytes, ~place + bytes.position()) < 0) {
          throw new IOException("the history's file is cut short");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Over a copy of the segment, because channels refuse memory that another thread may close. */
  @SuppressWarnings("restricted")
  private static ByteBuffer view(Buffer buffer, long offset, int size) {
    return MemorySegment.ofAddress(buffer.address() + offset).reinterpret(size).asByteBuffer();
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile(folder(), "cldb-history", ""), READ, WRITE, DELETE_ON_CLOSE);
    }
    return file;
  }

  void free(long place, int pages) {
    freed.push(new Room(place, pages));
  }

  @Override
  public void close() {
    synchronized (SPARE_SLABS) {
      slabs.forEach(SPARE_SLABS::push);
    }
    slabs.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
