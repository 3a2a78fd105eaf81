package cldb.platform.objects;

import cldb.platform.executor.Region;
import cldb.platform.hazards.CommandChecks;
import cldb.platform.log.Area;
import cldb.platform.log.HostArea;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedCommand.Cause;
import cldb.platform.log.Origin;
import cldb.platform.log.RunLog;
import cldb.platform.objects.ClMemory.HostBacking;
import cldb.platform.wire.HostMemory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Moves bytes between memory objects and a host process for one call, and logs each move. Regions
 * have been checked.
 */
public final class Transfers {
  /** Rows with gaps between them are read in one go when they span no more than this. */
  private static final long MAX_GATHERED_BYTES = 16 << 20;

  /** A round trip for one row costs as much as so many bytes of gap. */
  private static final long ROUND_TRIP_BYTES = 32 << 10;

  /** The memory behind {@code CL_MEM_USE_HOST_PTR} is searched for changes in such pieces. */
  private static final long COMPARED_BYTES = 1 << 20;

  private final HostMemory host;
  private final RunLog log;
  private final Origin origin;

  /** Transfers for a call of this process. */
  public Transfers(HostMemory host, RunLog log, Origin origin) {
    this.host = host;
    this.log = log;
    this.origin = origin;
  }

  /** Logs the beginning of an object with bytes of its own, which has been published. */
  public void created(ClMemory memory) {
    memory.storage.logAs(memory.toString(), log, origin);
  }

  /** Gives an object the host's data that it is created with. */
  public void initialize(ClMemory memory, long address, Region hostRegion) {
    receive(memory, memory.whole(), new HostArea(address, hostRegion), Cause.CREATION);
  }

  /** Copies a region of an object to the host. */
  public void read(ClMemory memory, Region region, long address, Region hostRegion) {
    takeFromBacking(memory, region);
    send(memory, region, new HostArea(address, hostRegion), Cause.TRANSFER);
  }

  /** Copies from the host to a region of an object. */
  public void write(ClMemory memory, Region region, long address, Region hostRegion) {
    receive(memory, region, new HostArea(address, hostRegion), Cause.TRANSFER);
    giveToBacking(memory, region);
  }

  /** Copies within the host's own memory, of which the log knows nothing. */
  public void copyInHost(long from, long to, long size) {
    log.note(origin, new LoggedCommand.Marker(false));
    MemorySegment room = MemorySegment.ofArray(new byte[(int) Math.min(size, MAX_GATHERED_BYTES)]);
    for (long done = 0; done < size; done += room.byteSize()) {
      MemorySegment piece = room.asSlice(0, Math.min(room.byteSize(), size - done));
      host.read(from + done, piece);
      host.write(to + done, piece);
    }
  }

  /** Takes the place of a free in its queue. To unordered commands it is a write of all bytes. */
  public void freeing(List<ClMemory> allocations, CommandChecks checks) {
    log.note(origin, new LoggedCommand.Marker(false));
    allocations.forEach(memory -> checks.frees(origin, area(memory, memory.whole())));
  }

  /** Carries out a map. The host is shown the bytes unless it has said that it replaces them. */
  public void map(ClMemory memory, Mappings.Mapping mapping, boolean shows) {
    var at = new HostArea(mapping.base(), mapping.hostRegion());
    log.note(origin, new LoggedCommand.Map(area(memory, mapping.region()), at, mapping.writes()));
    if (shows && memory.backing() == null) {
      send(memory, mapping.region(), at, Cause.MAP);
    }
  }

  /** Carries out an unmap. */
  public void unmap(ClMemory memory, Mappings.Mapping mapping) {
    var at = new HostArea(mapping.base(), mapping.hostRegion());
    if (mapping.writes() && memory.backing() == null) {
      receive(memory, mapping.region(), at, Cause.MAP);
    }
    log.note(origin, new LoggedCommand.Unmap(area(memory, mapping.region()), at, mapping.writes()));
    memory.context().svm().noteUnmap(memory, host);
  }

  /** Copies between objects, on the side where the source is. */
  public void copy(ClMemory source, Region from, ClMemory target, Region to) {
    takeFromBacking(source, from);
    log.run(
        origin,
        new LoggedCommand.Copy(area(source, from), area(target, to)),
        () -> copyBytes(source, from, target, to));
    giveToBacking(target, to);
  }

  private static void copyBytes(ClMemory source, Region from, ClMemory target, Region to) {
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
  }

  /** Repeats a pattern, whose size divides the width of the region. */
  public void fill(ClMemory memory, Region region, byte[] pattern) {
    log.run(
        origin,
        new LoggedCommand.Fill(area(memory, region), pattern),
        () -> fillBytes(memory, region, pattern));
    giveToBacking(memory, region);
  }

  private static void fillBytes(ClMemory memory, Region region, byte[] pattern) {
    if (memory.image() == null && memory.storage.isCurrentOnDevice()) {
      memory
          .storage
          .toOverwriteOnDevice(region.size())
          .fill(memory.offsetInStorage + region.start(), region.size(), pattern);
    } else {
      change(memory, region, into -> LoggedCommand.Fill.repeat(pattern, region, into));
    }
  }

  /** Takes what the host may have written to the memory behind {@code CL_MEM_USE_HOST_PTR}. */
  void takeFromBacking(ClMemory memory, Region region) {
    HostBacking backing = memory.backing();
    if (backing != null) {
      receive(
          memory,
          region,
          new HostArea(backing.address(), memory.asHostSees(region)),
          Cause.HOST_POINTER);
    }
  }

  /** Comes before a launch that may write to an object with a {@link ClMemory#backing}. */
  WriteBack beforeLaunch(ClMemory memory) {
    return new WriteBack(current(memory, memory.whole()).asSlice(0, memory.size()));
  }

  /** Gives the host's memory what the launch has changed. */
  void afterLaunch(ClMemory memory, WriteBack changes) {
    Region whole = memory.whole();
    long address = Objects.requireNonNull(memory.backing()).address();
    var to = new HostArea(address, memory.asHostSees(whole));
    log.run(
        origin,
        new LoggedCommand.Read(area(memory, whole), to, Cause.HOST_POINTER),
        () -> {
          MemorySegment bytes = current(memory, whole);
          if (memory.isSvm()) {
            changes.patch(bytes, host, address);
          } else {
            whole.forEachRun(
                to.region(),
                (at, there, size) -> changes.send(bytes, at, size, host, address + there));
          }
        });
    host.confirmWrites();
  }

  private void giveToBacking(ClMemory memory, Region region) {
    HostBacking backing = memory.backing();
    if (backing != null) {
      send(
          memory,
          region,
          new HostArea(backing.address(), memory.asHostSees(region)),
          Cause.HOST_POINTER);
      host.confirmWrites();
    }
  }

  private static Area area(ClMemory memory, Region region) {
    return new Area(memory.storage, region.shifted(memory.offsetInStorage));
  }

  private void send(ClMemory memory, Region region, HostArea to, Cause cause) {
    log.run(
        origin,
        new LoggedCommand.Read(area(memory, region), to, cause),
        () -> sendBytes(memory, region, to.address(), to.region()));
  }

  private void receive(ClMemory memory, Region region, HostArea from, Cause cause) {
    log.run(
        origin,
        new LoggedCommand.Write(area(memory, region), from, cause),
        () -> {
          if (cause == Cause.HOST_POINTER
              && region.isPacked()
              && from.region().isPacked()
              && memory.storage.isCurrentOnDevice()
              && memory.storage.isCurrentOnEngine()) {
            receiveChanges(memory, region, from.address() + from.region().start());
          } else {
            receiveBytes(memory, region, from.address(), from.region());
          }
        });
  }

  /** Comparing with the engine's copy costs less than sending the same bytes to a real device. */
  private void receiveChanges(ClMemory memory, Region region, long address) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment room = arena.allocate(Math.min(region.size(), COMPARED_BYTES));
      for (long done = 0; done < region.size(); done += room.byteSize()) {
        Region piece =
            Region.linear(region.start() + done, Math.min(room.byteSize(), region.size() - done));
        MemorySegment hosts = room.asSlice(0, piece.size());
        host.read(address + done, hosts);
        if (current(memory, piece).asSlice(piece.start(), piece.size()).mismatch(hosts) >= 0) {
          change(memory, piece, into -> into.asSlice(piece.start()).copyFrom(hosts));
        }
      }
    }
  }

  private void sendBytes(ClMemory memory, Region region, long address, Region hostRegion) {
    MemorySegment bytes = current(memory, region);
    region.forEachRun(
        hostRegion, (at, there, size) -> host.write(address + there, bytes.asSlice(at, size)));
  }

  private void receiveBytes(ClMemory memory, Region region, long address, Region hostRegion) {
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
    memory.storage.transfer(
        () -> {
          change.accept(
              region.isPacked()
                  ? memory.storage.toOverwrite(region.span()).asSlice(offset)
                  : current(memory, region));
          memory.storage.written(offset + region.start(), region.span());
        });
  }
}
