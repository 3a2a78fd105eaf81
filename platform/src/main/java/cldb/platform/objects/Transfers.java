package cldb.platform.objects;

import cldb.platform.executor.Region;
import cldb.platform.objects.ClMemory.HostBacking;
import cldb.platform.wire.HostMemory;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Moves bytes between memory objects and one host process. Regions have been checked. */
public final class Transfers {
  /** Rows with gaps between them are read in one go when they span no more than this. */
  private static final long MAX_GATHERED_BYTES = 16 << 20;

  /** A round trip for one row costs as much as so many bytes of gap. */
  private static final long ROUND_TRIP_BYTES = 32 << 10;

  private final HostMemory host;

  /** Transfers for the commands of one process. */
  public Transfers(HostMemory host) {
    this.host = host;
  }

  /** Copies a region of an object to the host. */
  public void read(ClMemory memory, Region region, long address, Region hostRegion) {
    takeFromBacking(memory, region);
    send(memory, region, address, hostRegion);
  }

  /** Copies from the host to a region of an object. */
  public void write(ClMemory memory, Region region, long address, Region hostRegion) {
    receive(memory, region, address, hostRegion);
    giveToBacking(memory, region);
  }

  /** Copies between objects, on the side where the source is. */
  public void copy(ClMemory source, Region from, ClMemory target, Region to) {
    takeFromBacking(source, from);
    // Within one buffer, drivers refuse some copies of rows that are fine between its sub-buffers.
    boolean deviceCan =
        !source.storage.equals(target.storage)
            || source.image() != null
            || (from.isPacked() && to.isPacked());
    if (deviceCan && source.storage.isCurrentOnDevice()) {
      source
          .storage
          .forDevice(false)
          .copyTo(
              target.storage.toOverwriteOnDevice(to.size()),
              from.shifted(source.offsetInStorage),
              to.shifted(target.offsetInStorage));
    } else {
      MemorySegment bytes = current(source, from);
      change(
          target,
          to,
          into ->
              from.forEachRun(
                  to, (at, there, size) -> MemorySegment.copy(bytes, at, into, there, size)));
    }
    giveToBacking(target, to);
  }

  /** Repeats a pattern, whose size divides the width of the region. */
  public void fill(ClMemory memory, Region region, byte[] pattern) {
    if (memory.image() == null && memory.storage.isCurrentOnDevice()) {
      memory
          .storage
          .toOverwriteOnDevice(region.size())
          .fill(memory.offsetInStorage + region.start(), region.size(), pattern);
    } else {
      change(
          memory,
          region,
          into ->
              region.forEachRun(region, (at, _, size) -> repeat(pattern, into.asSlice(at, size))));
    }
    giveToBacking(memory, region);
  }

  /** Takes what the host may have written to the memory behind {@code CL_MEM_USE_HOST_PTR}. */
  void takeFromBacking(ClMemory memory, Region region) {
    HostBacking backing = memory.backing();
    if (backing != null) {
      receive(memory, region, backing.address(), memory.asHostSees(region));
    }
  }

  void giveToBacking(ClMemory memory, Region region) {
    HostBacking backing = memory.backing();
    if (backing != null) {
      send(memory, region, backing.address(), memory.asHostSees(region));
      host.confirmWrites();
    }
  }

  private void send(ClMemory memory, Region region, long address, Region hostRegion) {
    MemorySegment bytes = current(memory, region);
    region.forEachRun(
        hostRegion, (at, there, size) -> host.write(address + there, bytes.asSlice(at, size)));
  }

  private void receive(ClMemory memory, Region region, long address, Region hostRegion) {
    boolean inOneRun = region.isPacked() && hostRegion.isPacked();
    long span = hostRegion.span();
    if (inOneRun
        || span
            > Math.min(MAX_GATHERED_BYTES, region.rows() * region.slices() * ROUND_TRIP_BYTES)) {
      change(
          memory,
          region,
          into ->
              region.forEachRun(
                  hostRegion,
                  (at, there, size) -> host.read(address + there, into.asSlice(at, size))));
      return;
    }
    MemorySegment gathered = MemorySegment.ofArray(new byte[(int) span]);
    long start = hostRegion.start();
    host.read(address + start, gathered);
    change(
        memory,
        region,
        into ->
            region.forEachRun(
                hostRegion,
                (at, there, size) -> MemorySegment.copy(gathered, there - start, into, at, size)));
  }

  private static MemorySegment current(ClMemory memory, Region region) {
    return memory
        .storage
        .toRead(memory.offsetInStorage + region.start(), region.span())
        .asSlice(memory.offsetInStorage);
  }

  private static void change(ClMemory memory, Region region, Consumer<MemorySegment> change) {
    long offset = memory.offsetInStorage;
    synchronized (memory.storage) {
      change.accept(
          region.isPacked()
              ? memory.storage.toOverwrite(region.span()).asSlice(offset)
              : current(memory, region));
      memory.storage.written(offset + region.start(), region.span());
    }
  }

  private static void repeat(byte[] pattern, MemorySegment run) {
    MemorySegment.copy(
        MemorySegment.ofArray(pattern), 0, run, 0, Math.min(pattern.length, run.byteSize()));
    for (long done = pattern.length; done < run.byteSize(); done *= 2) {
      MemorySegment.copy(run, 0, run, done, Math.min(done, run.byteSize() - done));
    }
  }
}
