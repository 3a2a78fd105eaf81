package cldb.engine.memory;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.SequencedSet;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where the shared virtual memory of one run lies among the host's addresses. An address has no id
 * that tells its allocation, so allocations lie far apart, in windows of a region that hosts leave
 * empty, and a stray pointer belongs to the nearest. The windows are given out in turn: addresses
 * are the same in every run, and a freed one stays unused for long. Safe for many threads.
 */
public final class SvmSpace {
  /** The bytes that stay empty on each side of an allocation that has no window. */
  public static final long MARGIN = 1024;

  /** Windows begin at multiples of this, as the mappings of every system may. */
  public static final long MAX_ALIGNMENT = 1 << 16;

  /** The region lies in the middle of one id's offsets, so that arithmetic does not poison. */
  private static final long START = 0x2400_0000_0000L;

  /** The same as {@link #MARGIN}, in a window. */
  private static final long WINDOW_MARGIN = 1 << 29;

  /** No round number, so that a round index does not lead from one allocation into the next. */
  private static final long WINDOW = 0x4123_0000;

  /** Each takes one of the 65,530 mappings that Linux allows a process. */
  private static final int WINDOWS = 8192;

  /** So many of the latest that were freed are still known by name. */
  private static final int REMEMBERED = 4096;

  private record Known(String name, long size) {}

  private final IdRange windows = new IdRange(0, WINDOWS, "windows");
  private final NavigableMap<Long, Known> known = new TreeMap<>();
  private final SequencedSet<Long> freed = new LinkedHashSet<>();

  /** Whether an allocation can lie there, as one from a file must be asked. */
  public static boolean canHold(long address, long size) {
    return address > 0
        && address % Buffer.ALIGNMENT == 0
        && Pointers.isHostAddress(address)
        && size <= Pointers.LAST_HOST_ADDRESS
        && Pointers.id(address + size) == Pointers.id(address);
  }

  /** How far from the allocation at this address a pointer still counts as its own. */
  public static long margin(long address) {
    return isInWindow(address) ? WINDOW_MARGIN : MARGIN;
  }

  public static boolean isInWindow(long address) {
    return address >= START && address < START + WINDOWS * WINDOW;
  }

  /** An address for so many bytes; empty if all windows are taken. */
  public synchronized OptionalLong takeWindow(long size) {
    OptionalInt first = windows.tryToTake(windowsFor(size));
    return first.isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(START + first.getAsInt() * WINDOW);
  }

  public synchronized void giveBackWindow(long address, long size) {
    for (int i = 0; i < windowsFor(size); i++) {
      windows.giveBack((int) ((address - START) / WINDOW) + i);
    }
  }

  private static int windowsFor(long size) {
    return (int) Math.ceilDiv(size + 2 * WINDOW_MARGIN, WINDOW);
  }

  /** Notes an allocation, and forgets the freed ones that began where it lies. */
  public synchronized void add(String name, long address, long size) {
    Set<Long> covered = known.subMap(address, address + size).keySet();
    covered.forEach(freed::remove);
    covered.clear();
    known.put(address, new Known(name, size));
  }

  public synchronized void free(long address) {
    freed.add(address);
    if (freed.size() > REMEMBERED) {
      known.remove(freed.removeFirst());
    }
  }

  /**
   * Names what an address lies in or near, as in "svm#2, which has been freed".
   *
   * @param ifLive what follows the "which" for an allocation that still exists
   */
  public synchronized Optional<String> describe(long address, String ifLive) {
    Map.Entry<Long, Known> before = known.floorEntry(address);
    if (before == null
        || address - before.getKey() - before.getValue().size >= margin(before.getKey())) {
      return Optional.empty();
    }
    String why = freed.contains(before.getKey()) ? "has been freed" : ifLive;
    return Optional.of(before.getValue().name + ", which " + why);
  }
}
