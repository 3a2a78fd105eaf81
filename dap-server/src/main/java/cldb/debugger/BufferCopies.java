package cldb.debugger;

import cldb.debugger.StoppedLaunch.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Copies of buffers at this stop and the one before, which tell what has changed. Small buffers are
 * copied at every stop, and large ones only while they are looked at.
 */
public final class BufferCopies {
  /** What is copied at every stop, in all. */
  private static final long SMALL_BYTES = 2 << 20;

  /** A buffer is copied up to here: 4096 by 4096 of {@code float4}. */
  private static final int LIMIT_BYTES = 256 << 20;

  /** A buffer's bytes now, and at the last stop if they are known. */
  public record Contents(MemorySegment now, @Nullable MemorySegment before) {
    public boolean changed(long offset, long bytes) {
      return before != null
          && MemorySegment.mismatch(now, offset, offset + bytes, before, offset, offset + bytes)
              >= 0;
    }
  }

  /**
   * A launch's buffer goes by its address, since the next launch may have it under another name.
   * Each kernel has its own addresses of local memory. A buffer of the run goes by its name.
   */
  private record Key(String owner, long address, long bytes) {}

  private @Nullable Stop stop;
  private Map<Key, MemorySegment> current = new HashMap<>();
  private Map<Key, MemorySegment> previous = new HashMap<>();

  /** A face calls this for each stop that it shows. One in the host does not count. */
  public void keepSmallBuffers(Stop at) {
    if (at.thread().workItem() == null) {
      return;
    }
    long room = SMALL_BYTES;
    advanceTo(at);
    for (Buffer buffer : at.launch().buffers()) {
      if (buffer.bytes() <= room) {
        room -= buffer.bytes();
        Key key = keyOf(at, buffer);
        MemorySegment before = previous.get(key);
        // Most steps change no buffer, and comparing costs far less than a new copy.
        if (before != null && at.launch().holds(buffer.address(), before)) {
          current.put(key, before);
        } else {
          read(at, buffer);
        }
      }
    }
  }

  /** Whether there is a copy of a buffer from the stop before. */
  public boolean isKnown(Stop at, Buffer buffer) {
    return (stop == at ? previous : current).containsKey(keyOf(at, buffer));
  }

  private static Key keyOf(Stop at, Buffer buffer) {
    String owner = buffer.addressSpace().equals("local") ? at.launch().kernel() : "";
    return new Key(owner, buffer.address(), buffer.bytes());
  }

  /** Reads afresh each time, since the user may have set a value. */
  public Contents read(Stop at, Buffer buffer) {
    return keep(
        at,
        keyOf(at, buffer),
        () -> at.launch().read(buffer.address(), (int) Math.min(buffer.bytes(), LIMIT_BYTES)));
  }

  public Contents read(Stop at, RunBuffer buffer) {
    return keep(
        at,
        new Key(buffer.memory().name(), 0, buffer.memory().size()),
        () -> shownPartOf(buffer).toArray(ValueLayout.JAVA_BYTE));
  }

  public static MemorySegment shownPartOf(RunBuffer buffer) {
    MemorySegment all = buffer.contents().get().segment();
    return all.asSlice(0, Math.min(all.byteSize(), LIMIT_BYTES));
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
