package cldb.dap.views;

import cldb.debugger.RunBuffer;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Copies of buffers at this stop and the one before, from which the viewer tells what changed.
 * Small buffers are copied at every stop, and large ones only while they are looked at.
 */
final class BufferCopies {
  /** What is copied at every stop, in all. It costs a step well under a millisecond. */
  static final long SMALL_BYTES = 2 << 20;

  /** The viewer shows a buffer up to here: 4096 by 4096 of {@code float4}. */
  static final int VIEW_LIMIT_BYTES = 256 << 20;

  /** A buffer's bytes now, and at the last stop if they are known. */
  record Contents(MemorySegment now, @Nullable MemorySegment before) {
    boolean changed(long offset, long bytes) {
      return before != null
          && MemorySegment.mismatch(now, offset, offset + bytes, before, offset, offset + bytes)
              >= 0;
    }
  }

  /** The kernel of a buffer of the run is empty. */
  private record Key(String kernel, String buffer, long bytes) {}

  private @Nullable Stop stop;
  private Map<Key, MemorySegment> current = new HashMap<>();
  private Map<Key, MemorySegment> previous = new HashMap<>();

  void keepSmallBuffers(Stop at) {
    long room = SMALL_BYTES;
    advanceTo(at);
    for (Buffer buffer : at.launch().buffers()) {
      if (buffer.bytes() <= room) {
        room -= buffer.bytes();
        read(at, buffer);
      }
    }
  }

  /** Reads afresh each time, since the user may have set a value. */
  Contents read(Stop at, Buffer buffer) {
    return keep(
        at,
        new Key(at.launch().kernel(), buffer.name(), buffer.bytes()),
        () -> at.launch().read(buffer.address(), (int) Math.min(buffer.bytes(), VIEW_LIMIT_BYTES)));
  }

  Contents read(Stop at, RunBuffer buffer) {
    return keep(
        at,
        new Key("", buffer.memory().name(), buffer.memory().size()),
        () -> shownPartOf(buffer).toArray(ValueLayout.JAVA_BYTE));
  }

  static MemorySegment shownPartOf(RunBuffer buffer) {
    MemorySegment all = buffer.contents().get().segment();
    return all.asSlice(0, Math.min(all.byteSize(), VIEW_LIMIT_BYTES));
  }

  private Contents keep(Stop at, Key key, Supplier<byte[]> copy) {
    advanceTo(at);
    if (key.bytes > SMALL_BYTES) {
      current.keySet().removeIf(other -> other.bytes > SMALL_BYTES);
    }
    MemorySegment now = MemorySegment.ofArray(copy.get());
    current.put(key, now);
    return new Contents(now, previous.get(key));
  }

  private void advanceTo(Stop at) {
    if (stop != at) {
      stop = at;
      previous = current;
      current = new HashMap<>();
    }
  }
}
