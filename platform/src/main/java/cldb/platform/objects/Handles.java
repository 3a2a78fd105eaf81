package cldb.platform.objects;

import cldb.platform.spec.Bytes;
import cldb.platform.spec.ErrorCode;
import cldb.platform.wire.HostProcess;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The handles of one process. A handle is a word of the host's memory that points to the dispatch
 * table. It is never freed, so that the loader passes on a stale one and it can be explained.
 */
public final class Handles {
  /** A released handle is used again only after so many others have been released. */
  private static final int REMEMBERED = 1 << 14;

  private static final int PER_BLOCK = 1024;

  private final HostProcess host;
  private final Device device;
  private final Map<Long, ClObject> inherited;
  private final Map<Long, ClObject> live = new LinkedHashMap<>();
  private final SequencedMap<Long, String> released = new LinkedHashMap<>();
  private final Deque<Long> unused = new ArrayDeque<>();

  /** The handles of a process that may have been forked from another. */
  public Handles(HostProcess host, Device device, @Nullable Handles parent) {
    this.host = host;
    this.device = device;
    this.inherited = parent == null ? Map.of() : parent.bequest();
  }

  private synchronized Map<Long, ClObject> bequest() {
    Map<Long, ClObject> all = new HashMap<>(inherited);
    all.putAll(live);
    return all;
  }

  /** Gives the host its first reference to an object. */
  public long publish(ClObject object, String function, long call) {
    Long handle = takeUnused();
    while (handle == null) {
      addBlock();
      handle = takeUnused();
    }
    long address = handle;
    object.publish(address, device.nextSerial(object.kind()), function, call, host.callersStack());
    object.whenDestroyed(() -> forget(address, object.toString()));
    synchronized (this) {
      live.put(address, object);
    }
    return address;
  }

  /** The live object behind a handle. */
  public @Nullable ClObject find(long handle) {
    ClObject object;
    synchronized (this) {
      object = live.get(handle);
    }
    if (object == null) {
      object = inherited.get(handle);
    }
    return object == null || object.isDestroyed() ? null : object;
  }

  /** The id of the object that once had this handle. */
  public synchronized Optional<String> formerOwner(long handle) {
    return Optional.ofNullable(released.get(handle));
  }

  /** Whether this process made the object; those of its parent are not its to release. */
  public boolean owns(ClObject object) {
    return !object.equals(inherited.get(object.handle()));
  }

  /** The objects of this process, oldest first. */
  public synchronized List<ClObject> all() {
    return List.copyOf(live.values());
  }

  private synchronized @Nullable Long takeUnused() {
    return released.size() > REMEMBERED ? released.pollFirstEntry().getKey() : unused.poll();
  }

  private synchronized void forget(long handle, String id) {
    live.remove(handle);
    released.put(handle, id);
  }

  private void addBlock() {
    long[] block = new long[PER_BLOCK];
    Arrays.fill(block, host.dispatchTable());
    long address = host.allocate((long) block.length * Long.BYTES, Long.BYTES);
    if (address == 0) {
      throw ErrorCode.OUT_OF_HOST_MEMORY.because("the host has no memory left for a handle");
    }
    host.write(address, MemorySegment.ofArray(Bytes.longs(block)));
    host.confirmWrites();
    synchronized (this) {
      for (int i = 0; i < block.length; i++) {
        unused.add(address + (long) i * Long.BYTES);
      }
    }
  }
}
