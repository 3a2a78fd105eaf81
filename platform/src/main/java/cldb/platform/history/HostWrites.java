package cldb.platform.history;

import static cldb.platform.history.BlockStore.BLOCK_BYTES;

import cldb.engine.memory.MemoryBlock;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the bytes that come from the host. A map or a host pointer brings all its bytes back each
 * time, and of those only the blocks that have changed are kept.
 */
final class HostWrites implements AutoCloseable {
  /** Fresh memory costs more than the copy into it, so this much is kept for the next write. */
  private static final long SPARE_BYTES = 32 << 20;

  private final BlockStore store;
  private @Nullable MemoryBlock before;
  private boolean compares;

  HostWrites(BlockStore store) {
    this.store = store;
  }

  void starting(LoggedCommand.Write write, TrackedMemory track) {
    compares = write.isWholesale() && !track.isFromDevice && track.memory.isCurrentOnEngine();
    if (compares) {
      MemorySegment bytes = bytesOf(track.memory, Stretch.of(write.to().region()));
      MemoryBlock room = before;
      if (room == null || room.segment().byteSize() < bytes.byteSize()) {
        close();
        room = new MemoryBlock(bytes.byteSize());
        before = room;
      }
      room.segment().copyFrom(bytes);
    }
  }

  List<Patch> ended(LoggedCommand.Write write, TrackedMemory track) {
    Stretch stretch = Stretch.of(write.to().region());
    MemoryBlock old = before;
    if (!compares || old == null) {
      return List.of(keep(track, stretch));
    }
    List<Patch> patches = new ArrayList<>();
    try {
      for (Stretch changed : changes(old.segment(), bytesOf(track.memory, stretch))) {
        patches.add(
            keep(
                track,
                new Stretch(stretch.start() + changed.start(), stretch.start() + changed.end())));
      }
    } catch (RuntimeException e) {
      patches.forEach(patch -> patch.contents().release());
      throw e;
    }
    if (old.segment().byteSize() > SPARE_BYTES) {
      close();
    }
    return patches;
  }

  /** A copy of a stretch as it is now. One of all the memory shares what has not changed. */
  Patch keep(TrackedMemory track, Stretch stretch) {
    track.changed(stretch);
    if (stretch.size() == track.memory.size()) {
      track.isFromDevice = false;
      return new Patch(track.memory, 0, track.keep(store));
    }
    return new Patch(
        track.memory, stretch.start(), SavedBytes.of(bytesOf(track.memory, stretch), store));
  }

  private static List<Stretch> changes(MemorySegment old, MemorySegment now) {
    List<Stretch> changes = new ArrayList<>();
    for (long start = 0; start < now.byteSize(); start += BLOCK_BYTES) {
      long end = Math.min(now.byteSize(), start + BLOCK_BYTES);
      if (MemorySegment.mismatch(old, start, end, now, start, end) >= 0) {
        boolean adjoins = !changes.isEmpty() && changes.getLast().end() == start;
        changes.add(new Stretch(adjoins ? changes.removeLast().start() : start, end));
      }
    }
    return changes;
  }

  private static MemorySegment bytesOf(LoggedMemory memory, Stretch stretch) {
    return memory.toRead(stretch.start(), stretch.size()).asSlice(stretch.start(), stretch.size());
  }

  @Override
  public void close() {
    if (before != null) {
      before.close();
      before = null;
    }
  }
}
