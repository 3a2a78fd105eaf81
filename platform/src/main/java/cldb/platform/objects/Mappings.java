package cldb.platform.objects;

import cldb.engine.memory.Buffer;
import cldb.platform.executor.Region;
import cldb.platform.objects.ClMemory.HostBacking;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.wire.HostGoneException;
import cldb.platform.wire.HostProcess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The maps of one memory object. They point into its host pointer or SVM if it has that, and
 * otherwise into a mirror of the whole object that is allocated in the host at the first map.
 */
public final class Mappings {
  private static final int PAGE_BYTES = 4096;

  /**
   * One map.
   *
   * @param base the address in the host of the object's first byte
   * @param hostRegion where {@code region} lies from there
   */
  public record Mapping(long base, Region region, Region hostRegion, boolean writes) {
    /** What the host is given. */
    public long pointer() {
      return base + hostRegion.start();
    }
  }

  private final ClMemory memory;
  private final Map<HostProcess, Long> mirrors = new ConcurrentHashMap<>(0);
  private final Map<Long, List<Mapping>> openByPointer = new HashMap<>();
  private int count;

  Mappings(ClMemory memory) {
    this.memory = memory;
  }

  /** Finds the place of a map, which counts once it is {@link #add}ed. */
  public Mapping place(HostProcess host, Region region, boolean writes) {
    HostBacking backing = memory.backing();
    long base = backing == null ? memory.svmAddress() : backing.address();
    if (base == 0) {
      base = mirrors.computeIfAbsent(host, this::allocateMirror);
    }
    return new Mapping(base, region, memory.asHostSees(region), writes);
  }

  /** Counts a map. */
  public synchronized void add(Mapping mapping) {
    openByPointer.computeIfAbsent(mapping.pointer(), _ -> new ArrayList<>(1)).add(mapping);
    count++;
  }

  /** The latest map that gave this pointer. */
  public synchronized Optional<Mapping> find(long pointer) {
    return Optional.ofNullable(openByPointer.get(pointer)).map(List::getLast);
  }

  /** Ends the latest map that gave this pointer. */
  public synchronized void remove(long pointer) {
    List<Mapping> open = openByPointer.get(pointer);
    if (open != null) {
      open.removeLast();
      count--;
      if (open.isEmpty()) {
        openByPointer.remove(pointer);
      }
    }
  }

  /** How many maps are open. */
  public synchronized int count() {
    return count;
  }

  /** Whether an open map is for writing. */
  public synchronized boolean hasWriter() {
    return openByPointer.values().stream().flatMap(List::stream).anyMatch(Mapping::writes);
  }

  /** Whether an open map for writing holds all the bytes from {@code start} up to {@code end}. */
  public synchronized boolean hasWriterOver(long start, long end) {
    return openByPointer.values().stream()
        .flatMap(List::stream)
        .filter(Mapping::writes)
        .map(Mapping::region)
        .anyMatch(open -> open.start() <= start && end <= open.start() + open.span());
  }

  void close() {
    try {
      mirrors.forEach(HostProcess::free);
    } catch (HostGoneException _) {
      // Its memory has gone with it.
    }
  }

  private long allocateMirror(HostProcess host) {
    long address =
        host.allocate(memory.size(), memory.size() < PAGE_BYTES ? Buffer.ALIGNMENT : PAGE_BYTES);
    if (address == 0) {
      throw ErrorCode.MAP_FAILURE.because(
          "the host has no room for the " + Words.bytes(memory.size()) + " of " + memory);
    }
    return address;
  }
}
