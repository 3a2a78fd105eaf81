package cldb.engine.exec;

import cldb.engine.memory.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one thread's work-groups have read and written in some tracked buffers, with a bit for each
 * grain of a few bytes. Threads that each run their groups in order, and whose footprints do not
 * collide, give the result of the plain order.
 *
 * <p>An access is only logged, and the bits are set for many at once. That keeps the kernel's loop
 * short, so that its cache misses still overlap. A thread that cannot keep its footprint throws
 * {@link Halt}.
 */
public final class Footprint {
  /**
   * The grain of a buffer that is left to atomics which commute. They go unnoted, so any access
   * that is noted there is a collision.
   */
  public static final int LEFT_TO_ATOMICS = 1 << 30;

  /** The footprints of all threads may take this part of the heap. */
  private static final int HEAP_PARTS = 4;

  private static final int LOG_LENGTH = 1024;

  /** An entry of the log is an address, above these bits: the size, and then 1 for a write. */
  private static final int DETAIL_BITS = 16;

  private static final int MAX_LOGGED_SIZE = (1 << DETAIL_BITS - 1) - 1;

  private final long[] log = new long[LOG_LENGTH];
  private int logged;
  private final Tracked[] tracked;
  private final boolean refusesOtherWrites;
  private long chunksLeft;

  private record Tracked(long address, long size, int grainBits, Marks reads, Marks writes) {
    boolean holds(long place) {
      return place >= address && place < address + size;
    }

    boolean isLeftToAtomics() {
      return 1 << grainBits == LEFT_TO_ATOMICS;
    }

    void mark(long from, long to, boolean isWrite) {
      (isWrite ? writes : reads).set(from - address >>> grainBits, to - 1 - address >>> grainBits);
    }

    /** Accesses that follow each other in memory are marked as one. */
    void mark(long[] log, int entries) {
      for (int kind = 0; kind < 2; kind++) {
        long from = 0;
        long to = 0;
        for (int at = 0; at < entries; at++) {
          long entry = log[at];
          long start = entry >>> DETAIL_BITS;
          // The write of an update collides with all that its read would.
          boolean isUpdated = kind == 0 && at + 1 < entries && log[at + 1] == entry + 1;
          if ((entry & 1) != kind || isUpdated || !holds(start)) {
            continue;
          }
          if (start != to) {
            if (to != 0) {
              mark(from, to, kind == 1);
            }
            from = start;
          }
          to = start + (entry >>> 1 & MAX_LOGGED_SIZE);
        }
        if (to != 0) {
          mark(from, to, kind == 1);
        }
      }
    }
  }

  /**
   * @param grains for each root buffer, a power of two
   * @param refusesOtherWrites whether other threads count on all other buffers to stay as they are
   */
  public Footprint(Map<Buffer, Integer> grains, boolean refusesOtherWrites, int threads) {
    this.refusesOtherWrites = refusesOtherWrites;
    long bytes = Runtime.getRuntime().maxMemory() / HEAP_PARTS / threads;
    chunksLeft = bytes / (Marks.WORDS_PER_CHUNK * Long.BYTES);
    Runnable charge = this::chargeChunk;
    List<Tracked> all = new ArrayList<>();
    for (Map.Entry<Buffer, Integer> entry : grains.entrySet()) {
      Buffer root = entry.getKey();
      int grainBits = Integer.numberOfTrailingZeros(entry.getValue());
      long bits = root.size() >>> grainBits;
      all.add(
          new Tracked(
              root.address(),
              root.size(),
              grainBits,
              new Marks(bits, charge),
              new Marks(bits, charge)));
    }
    tracked = all.toArray(new Tracked[0]);
  }

  private void chargeChunk() {
    chunksLeft--;
  }

  /** Notes an access, which counts if it lies in a tracked buffer. */
  public void add(long address, long size, boolean isWrite) {
    if (size > MAX_LOGGED_SIZE) {
      mark(address, size, isWrite);
      return;
    }
    int at = logged;
    log[at] = address << DETAIL_BITS | size << 1 | (isWrite ? 1 : 0);
    logged = at + 1 & LOG_LENGTH - 1;
    if (at == LOG_LENGTH - 1 && !markLogged(LOG_LENGTH)) {
      throw new Halt();
    }
  }

  /** For an access to any buffer, which compiled code may not have foreseen. */
  void admit(long address, long size, boolean isWrite) {
    if (find(address) != null && size > 0) {
      add(address, size, isWrite);
    } else if (isWrite && refusesOtherWrites && size > 0) {
      throw new Halt();
    }
  }

  boolean tracks(Buffer buffer) {
    return find(buffer.address()) != null;
  }

  public boolean leavesToAtomics(long address) {
    Tracked buffer = find(address);
    return buffer != null && buffer.isLeftToAtomics();
  }

  private @Nullable Tracked find(long address) {
    for (Tracked buffer : tracked) {
      if (buffer.holds(address)) {
        return buffer;
      }
    }
    return null;
  }

  /**
   * Tells whether there is room for more. Another thread may call it, since every entry that it can
   * find in the log is a real access, and marking one twice does no harm.
   */
  private synchronized boolean markLogged(int entries) {
    for (Tracked buffer : tracked) {
      buffer.mark(log, entries);
    }
    return chunksLeft >= 0;
  }

  private synchronized void mark(long address, long size, boolean isWrite) {
    Tracked buffer = find(address);
    if (buffer != null) {
      buffer.mark(address, address + size, isWrite);
    }
  }

  /**
   * Whether one has written what another has read or written. All must be made for the same grains.
   * While their threads run, a collision may not show yet.
   */
  public static boolean collide(List<Footprint> footprints) {
    for (Footprint footprint : footprints) {
      footprint.markLogged(footprint.logged);
    }
    long[] read = new long[Marks.WORDS_PER_CHUNK];
    long[] written = new long[Marks.WORDS_PER_CHUNK];
    Tracked[] buffers = footprints.getFirst().tracked;
    for (int buffer = 0; buffer < buffers.length; buffer++) {
      for (int chunk = 0; chunk < buffers[buffer].reads.chunks.length; chunk++) {
        int users = users(footprints, buffer, chunk);
        if (users > 0 && buffers[buffer].isLeftToAtomics()) {
          return true;
        }
        if (users > 1) {
          Arrays.fill(read, 0);
          Arrays.fill(written, 0);
          for (Footprint footprint : footprints) {
            if (meets(footprint.tracked[buffer], chunk, read, written)) {
              return true;
            }
          }
        }
      }
    }
    return false;
  }

  private static int users(List<Footprint> footprints, int buffer, int chunk) {
    int users = 0;
    for (Footprint footprint : footprints) {
      Tracked own = footprint.tracked[buffer];
      users += own.reads.chunks[chunk] != null || own.writes.chunks[chunk] != null ? 1 : 0;
    }
    return users;
  }

  /** Compares a chunk with what others have read and written, and adds it to that. */
  private static boolean meets(Tracked own, int chunk, long[] read, long[] written) {
    long[] reads = own.reads.chunks[chunk];
    long[] writes = own.writes.chunks[chunk];
    long common = 0;
    for (int word = 0; word < read.length; word++) {
      long ownReads = reads == null ? 0 : reads[word];
      long ownWrites = writes == null ? 0 : writes[word];
      common |= (ownWrites & read[word]) | ((ownWrites | ownReads) & written[word]);
      read[word] |= ownReads;
      written[word] |= ownWrites;
    }
    return common != 0;
  }
}
