package cldb.platform.objects;

import cldb.engine.memory.SvmSpace;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.Words;
import cldb.platform.wire.HostGoneException;
import cldb.platform.wire.HostMemory;
import cldb.platform.wire.HostProcess;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The SVM allocations of one context that the host has not freed. Each has bytes on the engine and
 * a place in the host, as a buffer and its map have, so stored pointers are never translated.
 */
public final class SvmHeap {
  private final ClContext context;
  private final NavigableMap<Long, ClMemory> byAddress = new TreeMap<>();
  private final Map<ClMemory, ClEvent> latestUses = new HashMap<>();

  /** Those of the coarse-grained ones. */
  private final Map<ClMemory, SvmPages> pages = new HashMap<>();

  /** Where the host has an allocation, and how that is given back. */
  private record Place(long address, Runnable free) {}

  SvmHeap(ClContext context) {
    this.context = context;
  }

  /** Makes an allocation, which {@code publish} gives its name. */
  public ClMemory allocate(
      HostProcess host, long flags, long size, long alignment, Consumer<ClMemory> publish) {
    Place place = inWindow(host, size).orElseGet(() -> onHeap(host, size, alignment));
    ClMemory memory;
    try {
      memory = new ClMemory(context, flags, size, place.address);
      memory.whenDestroyed(() -> giveBack(place));
    } catch (RuntimeException e) {
      giveBack(place);
      throw e;
    }
    publish.accept(memory);
    space().add(memory.toString(), place.address, size);
    synchronized (this) {
      byAddress.put(place.address, memory);
      if (memory.backing() == null) {
        pages.put(memory, new SvmPages(place.address, size, SvmSpace.isInWindow(place.address)));
      }
    }
    return memory;
  }

  private Optional<Place> inWindow(HostProcess host, long size) {
    OptionalLong window = space().takeWindow(size);
    if (window.isEmpty()) {
      return Optional.empty();
    }
    long address = window.getAsLong();
    if (!host.mapPages(address, size)) {
      space().giveBackWindow(address, size);
      return Optional.empty();
    }
    return Optional.of(
        new Place(
            address,
            () -> {
              try {
                host.unmapPages(address, size);
              } finally {
                space().giveBackWindow(address, size);
              }
            }));
  }

  private static Place onHeap(HostProcess host, long size, long alignment) {
    long margin = Math.max(alignment, SvmSpace.MARGIN);
    long block = host.allocate(size + 2 * margin, alignment);
    if (block == 0) {
      throw ErrorCode.OUT_OF_HOST_MEMORY.because("the host has no room for " + Words.bytes(size));
    }
    return new Place(block + margin, () -> host.free(block));
  }

  private static void giveBack(Place place) {
    try {
      place.free.run();
    } catch (HostGoneException _) {
      // Its memory has gone with it.
    }
  }

  /** The allocation that an address lies in, or just behind. */
  public synchronized @Nullable ClMemory find(long address) {
    Map.Entry<Long, ClMemory> before = byAddress.floorEntry(address);
    return before != null && address - before.getKey() <= before.getValue().size()
        ? before.getValue()
        : null;
  }

  /** Says what an address is that {@link #find} does not know. */
  public String describeStray(long address) {
    ClMemory before;
    synchronized (this) {
      Map.Entry<Long, ClMemory> entry = byAddress.floorEntry(address);
      before = entry == null ? null : entry.getValue();
    }
    String spelt = Words.address(address);
    if (before != null
        && address - before.svmAddress() - before.size() < SvmSpace.margin(before.svmAddress())) {
      return "%s, which lies outside %s, %s from the start of its %d"
          .formatted(spelt, before, Words.bytes(address - before.svmAddress()), before.size());
    }
    return spelt
        + space()
            .describe(address, "belongs to another context than " + context)
            .map(known -> ", in " + known)
            .orElse(address == 0 ? "" : ", which is not from clSVMAlloc");
  }

  /**
   * Takes an allocation from the host, which the caller then releases. Commands that hold it keep
   * its bytes. False if another thread came first.
   */
  public boolean remove(ClMemory memory) {
    synchronized (this) {
      if (!byAddress.remove(memory.svmAddress(), memory)) {
        return false;
      }
      latestUses.remove(memory);
      pages.remove(memory);
    }
    space().free(memory.svmAddress());
    return true;
  }

  /** Notes a command that works on an allocation, or null for one after which it may be freed. */
  public synchronized void noteUse(ClMemory memory, @Nullable ClEvent command) {
    if (command == null) {
      latestUses.remove(memory);
    } else if (!isFreed(memory)) {
      latestUses.put(memory, command);
    }
  }

  /** The latest command that works on an allocation, if the host has not seen it end. */
  public Optional<ClEvent> unfinishedUse(ClMemory memory) {
    ClEvent latest;
    synchronized (this) {
      latest = latestUses.get(memory);
    }
    return Optional.ofNullable(latest)
        .filter(event -> !context.device().scheduler().isShown(event));
  }

  public synchronized boolean isFreed(ClMemory allocation) {
    return !allocation.equals(byAddress.get(allocation.svmAddress()));
  }

  /** Comes before a map of any object is enqueued. */
  public void noteMap(ClMemory memory) {
    pagesOf(memory).ifPresent(SvmPages::mapEnqueued);
  }

  void noteUnmap(ClMemory memory, HostMemory host) {
    pagesOf(memory).ifPresent(hosts -> hosts.unmapped(host));
  }

  /**
   * Whether the host has written to the start of a coarse-grained allocation with no map.
   *
   * @param again whether to ask the host even if that has been done since the latest unmap
   */
  public boolean takeUnmappedWrite(ClMemory memory, HostMemory host, boolean again) {
    return pagesOf(memory).filter(hosts -> hosts.takeUnmappedWrite(host, again)).isPresent();
  }

  private synchronized Optional<SvmPages> pagesOf(ClMemory memory) {
    return Optional.ofNullable(memory.svm()).map(pages::get);
  }

  private SvmSpace space() {
    return context.device().ids().svm();
  }
}
