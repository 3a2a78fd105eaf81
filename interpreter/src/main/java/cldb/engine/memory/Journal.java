package cldb.engine.memory;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets writes to buffers be undone. Time is cut into epochs, and the first write to a page in an
 * epoch saves the page. Undoing puts the saved pages back, the latest epoch first. Joining two
 * epochs keeps the earlier copy of each page.
 *
 * <p>Many threads may write at once; nothing may write while epochs change. A {@linkplain
 * Buffer#transfer transfer} to a buffer that has {@link #pages} here waits until the journal is
 * closed.
 */
public final class Journal implements AutoCloseable {
  public static final int PAGE_BITS = 12;

  private static final byte NEVER_SAVED = 0;
  private static final byte SAVED_EARLIER = -1;
  private static final byte SAVED = 1;
  private static final int LOCKS = 64;

  /** A block is this many pages. They have one lock, and are the most that is saved at once. */
  private static final int BLOCK = 32;

  private final Map<Buffer, Pages> tracked = new HashMap<>(4);
  private final List<Epoch> epochs = new ArrayList<>(List.of(new Epoch()));
  private final PageStore store = new PageStore();

  /** Of a journal that saves nothing, and only looks out for writes to some bytes. */
  private final @Nullable Part spot;

  private final boolean barsTransfers;
  private volatile boolean spotted;

  /** Some bytes of a root buffer. */
  public record Part(Buffer root, long offset, long size) {}

  public Journal() {
    this(null, true);
  }

  /** A journal that can undo nothing, and tells whether a part, which may be empty, is written. */
  public Journal(Part spot) {
    this(spot, false);
  }

  private Journal(@Nullable Part spot, boolean barsTransfers) {
    this.spot = spot;
    this.barsTransfers = barsTransfers;
  }

  /**
   * For a launch beside which no command runs, however long it is stopped. Where its writes go from
   * page to page, the next pages are saved ahead of them, though no more than were saved just
   * before.
   */
  public static Journal ofSoleCommand() {
    return new Journal(null, false);
  }

  /** The pages of one root buffer. */
  public final class Pages {
    private final Buffer root;
    private final MemoryBlock states;
    private final Object[] locks;

    private Pages(Buffer root) {
      this.root = root;
      long count = (root.size() >>> PAGE_BITS) + 1;
      this.states = new MemoryBlock(count);
      this.locks = new Object[Math.clamp(count / BLOCK, 1, LOCKS)];
      for (int i = 0; i < locks.length; i++) {
        locks[i] = new Object();
      }
      if (spot != null) {
        RawMemory.fill(states(), count, SAVED);
        long end = spot.root == root ? spot.offset + spot.size : 0;
        for (long page = spot.offset >>> PAGE_BITS; page << PAGE_BITS < end; page++) {
          setState((int) page, NEVER_SAVED);
        }
      }
    }

    /**
     * For compiled code: the address of a byte for each page. One above zero needs no {@link
     * #beforeWrite}.
     */
    public long states() {
      return states.address();
    }

    private byte state(int page) {
      return RawMemory.getByte(states() + page);
    }

    private void setState(int page, byte state) {
      RawMemory.putByte(states() + page, state);
    }

    /** Throws {@link ResourceException} when there is no room; what is saved stays whole. */
    public void beforeWrite(long address, long size) {
      if (spot != null) {
        if (spots(address, size)) {
          spotted = true;
        }
        return;
      }
      long offset = address - root.address();
      for (long page = offset >>> PAGE_BITS; page << PAGE_BITS < offset + size; page++) {
        if (state((int) page) != SAVED) {
          save((int) page);
        }
      }
    }

    private void save(int page) {
      synchronized (locks[page / BLOCK % locks.length]) {
        byte state = state(page);
        if (state == SAVED) {
          return;
        }
        int wanted = barsTransfers ? 1 : pagesToSave(page, state);
        Copy copy;
        synchronized (Journal.this) {
          PageStore.Room room = store.reserve(wanted);
          copy = new Copy(this, page, room.pages(), room.place(), state == SAVED_EARLIER);
          epochs.getLast().add(copy);
        }
        try {
          store.save(root, copy.offset(), copy.size(), copy.place);
        } catch (ResourceException noRoom) {
          withdraw(copy);
          throw noRoom;
        }
        // Others test the state with no lock, so it must not be seen before the copy is whole.
        VarHandle.releaseFence();
        copy.mark(SAVED);
      }
    }

    /** The page, and those after it in its block that are in the same state and likely next. */
    private int pagesToSave(int page, byte state) {
      long most = Math.min(BLOCK - page % BLOCK, (root.size() - 1 >>> PAGE_BITS) + 1 - page);
      int count = 1;
      while (count < most
          && count < page
          && state(page - count) == SAVED
          && state(page - count - 1) == SAVED
          && state(page + count) == state) {
        count++;
      }
      return count;
    }
  }

  /** A copy that is not whole must never be restored. */
  private synchronized void withdraw(Copy copy) {
    Epoch latest = epochs.getLast();
    latest.copies.remove(latest.copies.lastIndexOf(copy));
    latest.pages -= copy.count;
    latest.repeats -= copy.isRepeat ? copy.count : 0;
  }

  /** Of some pages in a row. It is a repeat if an earlier epoch holds them too. */
  private record Copy(Pages pages, int page, int count, long place, boolean isRepeat) {
    long offset() {
      return (long) page << PAGE_BITS;
    }

    int size() {
      return (int) Math.min((long) count << PAGE_BITS, pages.root.size() - offset());
    }

    void mark(byte state) {
      RawMemory.fill(pages.states() + page, count, state);
    }

    Copy part(int from, int to) {
      return new Copy(pages, from, to - from, PageStore.after(place, from - page), isRepeat);
    }
  }

  private static final class Epoch {
    final List<Copy> copies = new ArrayList<>();

    /** How many of the pages an earlier epoch holds too. */
    int repeats;

    int pages;

    void add(Copy copy) {
      copies.add(copy);
      pages += copy.count;
      repeats += copy.isRepeat ? copy.count : 0;
    }
  }

  public synchronized Pages pages(Buffer buffer) {
    return tracked.computeIfAbsent(buffer.root(), this::track);
  }

  private Pages track(Buffer root) {
    var pages = new Pages(root);
    if (barsTransfers) {
      root.undoLock().lockForJournal();
    }
    return pages;
  }

  /** Whether a transfer waits for it to be closed. Any thread may ask. */
  public synchronized boolean holdsUpTransfer() {
    return barsTransfers
        && tracked.keySet().stream().anyMatch(root -> root.undoLock().hasTransfers());
  }

  /** Whether it looks out for any of these bytes. */
  public boolean spots(long address, long size) {
    if (spot == null) {
      return false;
    }
    long offset = address - spot.root.address();
    return Math.max(offset, spot.offset) < Math.min(offset + size, spot.offset + spot.size);
  }

  /** Whether what it looks out for has been written. */
  public boolean hasSpotted() {
    return spotted;
  }

  /** For each buffer that may have been written, from its first such page to its last. */
  public synchronized List<Part> written() {
    List<Part> parts = new ArrayList<>(tracked.size());
    for (Pages pages : tracked.values()) {
      int first = 0;
      int last = (int) (pages.root.size() >>> PAGE_BITS);
      while (first <= last && pages.state(first) == NEVER_SAVED) {
        first++;
      }
      while (first <= last && pages.state(last) == NEVER_SAVED) {
        last--;
      }
      if (first <= last) {
        long start = (long) first << PAGE_BITS;
        long end = Math.min(pages.root.size(), last + 1L << PAGE_BITS);
        parts.add(new Part(pages.root, start, end - start));
      }
    }
    return parts;
  }

  /** Begins an epoch. They are numbered in order, from the 0 that the journal starts in. */
  public void beginEpoch() {
    mark(epochs.getLast(), SAVED_EARLIER);
    epochs.add(new Epoch());
  }

  /** Puts all buffers back as they were when an epoch began, and makes it the latest. */
  public void undoTo(int epoch) {
    while (true) {
      Epoch last = epochs.getLast();
      for (Copy copy : last.copies.reversed()) {
        store.restore(copy.pages.root, copy.offset(), copy.size(), copy.place);
      }
      if (epochs.size() == epoch + 1) {
        mark(last, SAVED);
        return;
      }
      for (Copy copy : last.copies) {
        copy.mark(copy.isRepeat ? SAVED_EARLIER : NEVER_SAVED);
        store.free(copy.place, copy.count);
      }
      epochs.removeLast();
    }
  }

  /** Joins an epoch that is not the latest to the one before it. Later ones are numbered down. */
  public void forget(int epoch) {
    Epoch gone = epochs.remove(epoch);
    Epoch earlier = epochs.get(epoch - 1);
    if (gone.repeats == 0) {
      gone.copies.forEach(earlier::add);
      return;
    }
    Map<Pages, BitSet> held = new HashMap<>();
    for (Copy copy : earlier.copies) {
      held.computeIfAbsent(copy.pages, _ -> new BitSet()).set(copy.page, copy.page + copy.count);
    }
    for (Copy copy : gone.copies) {
      BitSet twice = held.computeIfAbsent(copy.pages, _ -> new BitSet());
      int end = copy.page + copy.count;
      for (int from = copy.page, to = from; from < end; from = to) {
        while (to < end && twice.get(to) == twice.get(from)) {
          to++;
        }
        Copy part = copy.part(from, to);
        if (twice.get(from)) {
          store.free(part.place, part.count);
        } else {
          earlier.add(part);
        }
      }
    }
  }

  /** The bytes that the latest epoch has saved. */
  public long latestSize() {
    return (long) epochs.getLast().pages << PAGE_BITS;
  }

  /** The bytes that the latest epoch would not have saved, had it not been begun. */
  public long latestOverhead() {
    return (long) epochs.getLast().repeats << PAGE_BITS;
  }

  /** The bytes that are held beyond one copy of each written page. */
  public long overhead() {
    long pages = 0;
    for (Epoch epoch : epochs) {
      pages += epoch.repeats;
    }
    return pages << PAGE_BITS;
  }

  private static void mark(Epoch epoch, byte state) {
    for (Copy copy : epoch.copies) {
      copy.mark(state);
    }
  }

  @Override
  public void close() {
    if (barsTransfers) {
      tracked.keySet().forEach(root -> root.undoLock().unlockForJournal());
    }
    tracked.values().forEach(pages -> pages.states.close());
    tracked.clear();
    store.close();
  }
}
