package cldb.platform.recording;

import cldb.engine.memory.Access;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Garbage;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.ResourceException;
import cldb.engine.memory.SvmSpace;
import cldb.platform.log.EngineMemory;
import cldb.platform.log.LoggedMemory;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The memories of a replay, and the ids that pointers to them hold. */
final class ReplayMemories implements AutoCloseable {
  /** A buffer or a sub-buffer. */
  private record Part(long offset, long size) {}

  private record Held(LoggedMemory memory, Map<Part, Integer> latestIds, Set<Integer> ids) {}

  private final AllocationIds ids;
  private final Map<String, Held> byName = new HashMap<>();

  /** A device gave no ids. Those for its launches count down, away from the recorded ones. */
  private int spareId = Pointers.LAST_ID;

  ReplayMemories(AllocationIds ids) {
    this.ids = ids;
  }

  LoggedMemory create(String name, long size, OptionalLong garbage, long svmAddress) {
    Damage.unless(!byName.containsKey(name), "a memory is created twice");
    if (svmAddress != 0) {
      Damage.unless(SvmSpace.canHold(svmAddress, size), "a memory's address is wrong");
      ids.svm().add(name, svmAddress, size);
    }
    var memory = new EngineMemory(name, Buffer.allocate(size), garbage, svmAddress);
    Garbage.fill(memory.onEngine().segment(), garbage);
    byName.put(name, new Held(memory, new HashMap<>(), new HashSet<>()));
    return memory;
  }

  LoggedMemory named(String name) {
    return held(name).memory;
  }

  /** Returns the id of a part of a buffer: the recorded one, unless that is 0. */
  int identify(LoggedMemory memory, long offset, long size, int recorded, Access access) {
    Held held = held(memory.name());
    var part = new Part(offset, size);
    int id = recorded != 0 ? recorded : held.latestIds.computeIfAbsent(part, _ -> takeSpareId());
    held.latestIds.put(part, id);
    Buffer root = memory.onEngine();
    Buffer known = bufferWith(id);
    if (known == null
        || !known.root().equals(root)
        || known.offsetInRoot() != offset
        || known.size() != size) {
      boolean isRoot = size == root.size() && root.id() == 0;
      ids.addAs(id, memory.name(), isRoot ? root : root.slice(offset, size), access);
      held.ids.add(id);
    }
    return id;
  }

  void release(LoggedMemory memory) {
    Held held = held(memory.name());
    for (int id : held.ids) {
      Buffer known = bufferWith(id);
      if (known != null && known.root().equals(memory.onEngine())) {
        ids.release(id);
      }
    }
    if (memory.svmAddress() != 0) {
      ids.svm().free(memory.svmAddress());
    }
    byName.remove(memory.name());
    memory.onEngine().close();
  }

  private int takeSpareId() {
    for (int tried = Pointers.FIRST_BUFFER; tried <= Pointers.LAST_ID; tried++) {
      int id = spareId;
      spareId = id == Pointers.FIRST_BUFFER ? Pointers.LAST_ID : id - 1;
      if (ids.find(id) == null) {
        return id;
      }
    }
    throw new ResourceException("the recording has more buffers at once than the engine can have");
  }

  private @Nullable Buffer bufferWith(int id) {
    AllocationIds.Owner owner = ids.find(id);
    return owner == null ? null : owner.buffer();
  }

  private Held held(String name) {
    Held held = byName.get(name);
    if (held == null) {
      throw new Damage("a command uses a memory that does not exist");
    }
    return held;
  }

  @Override
  public void close() {
    byName.values().forEach(held -> held.memory.onEngine().close());
    byName.clear();
  }
}
