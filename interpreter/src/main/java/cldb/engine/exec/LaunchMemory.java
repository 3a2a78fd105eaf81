package cldb.engine.exec;

import cldb.engine.Program;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One launch's allocations by id and by slot, with their journal and their watchpoints. */
public final class LaunchMemory {
  /** A power of two. Buffers that are used together mostly have ids that lie close. */
  private static final int RECENT = 64;

  /** Linux and Windows give a process nothing below this. */
  private static final long LOWEST_HOST_ADDRESS = 0x1_0000;

  private final VariableTable table;
  private final AllocationIds ids;
  private final Entry[] arguments;
  private volatile @Nullable Entry[] variables;

  /** The entries whose ids last for the whole run. */
  private final Map<Integer, Entry> lasting = new ConcurrentHashMap<>();

  /** Those that were asked for last, by the low bits of their ids. */
  private final @Nullable Entry[] recent = new Entry[RECENT];

  private SvmEntries svm = SvmEntries.NONE;

  /** The root buffers of the watched allocations, and the ids of those that have none. */
  private Set<Object> watched = Set.of();

  private @Nullable Journal journal;

  /** Threads may race to fill in the pages; they find the same. */
  static final class Entry {
    final Allocation allocation;

    Journal.@Nullable Pages pages;
    boolean watched;

    Entry(Allocation allocation) {
      this.allocation = allocation;
    }
  }

  LaunchMemory(Program program, int argumentCount) {
    this.table = program.variables();
    this.ids = program.ids();
    this.arguments = new Entry[Pointers.FIRST_ARGUMENT + argumentCount];
    this.variables = new Entry[table.slotLimit() - Pointers.FIRST_VARIABLE];
  }

  static long align(long offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  static Allocation allocationOf(MemoryVariable variable, long origin, @Nullable Buffer buffer) {
    boolean constant = variable.space() == AddressSpace.CONSTANT;
    return new Allocation(
        variable.id(),
        Pointers.start(variable.id()),
        variable.slot(),
        variable.name(),
        true,
        false,
        variable.type(),
        variable.space(),
        constant ? Access.READ_ONLY : Access.READ_WRITE,
        variable.size(),
        origin,
        buffer,
        null);
  }

  synchronized Entry add(Allocation allocation) {
    Entry entry = newEntry(allocation);
    int index = allocation.slot() - Pointers.FIRST_VARIABLE;
    if (index < 0) {
      arguments[allocation.slot()] = entry;
    } else {
      @Nullable Entry[] all =
          index < variables.length ? variables : Arrays.copyOf(variables, 2 * index + 1);
      all[index] = entry;
      variables = all;
    }
    return entry;
  }

  /** Takes all of the launch's shared virtual memory, in the order of its ids and addresses. */
  void addSvm(List<Allocation> allocations) {
    svm = new SvmEntries(allocations.stream().map(Entry::new).toList());
    for (Entry entry : svm.all) {
      if (!entry.allocation.isIndirect()) {
        arguments[entry.allocation.slot()] = entry;
      }
    }
  }

  private Entry newEntry(Allocation allocation) {
    Entry entry = new Entry(allocation);
    entry.watched = isWatched(allocation);
    if (allocation.id() >= Pointers.FIRST_PROGRAM_VARIABLE) {
      lasting.put(allocation.id(), entry);
    }
    return entry;
  }

  /** Gives room to those variables of a debugger's expression that the kernel does not have. */
  void adopt(List<MemoryVariable> wanted) {
    for (MemoryVariable variable : wanted) {
      if (entry(variable.id()) == null) {
        Buffer room = Buffer.collected(variable.size());
        add(allocationOf(variable, room.address(), room));
      }
    }
  }

  @Nullable Entry entryAt(long pointer) {
    return Pointers.isHostAddress(pointer) ? svm.near(pointer) : entry(Pointers.id(pointer));
  }

  private @Nullable Entry entry(int id) {
    Entry entry = id < Pointers.FIRST_PROGRAM_VARIABLE ? entryInSlot(id) : recent[id & RECENT - 1];
    if (entry != null && entry.allocation.id() == id) {
      return entry;
    }
    return id < Pointers.FIRST_PROGRAM_VARIABLE ? null : lastingEntry(id);
  }

  @Nullable Entry entryInSlot(int slot) {
    if (slot < Pointers.FIRST_VARIABLE) {
      return slot < arguments.length ? arguments[slot] : null;
    }
    @Nullable Entry[] known = variables;
    int index = slot - Pointers.FIRST_VARIABLE;
    Entry entry = index < known.length ? known[index] : null;
    return entry != null ? entry : programVariable(table.inSlot(slot));
  }

  private @Nullable Entry lastingEntry(int id) {
    Entry entry = lasting.get(id);
    if (entry == null) {
      entry = id < Pointers.FIRST_BUFFER ? programVariable(table.find(id)) : indirect(id);
    }
    if (entry != null) {
      recent[id & RECENT - 1] = entry;
    }
    return entry;
  }

  private synchronized @Nullable Entry programVariable(@Nullable MemoryVariable variable) {
    Buffer storage = variable == null ? null : variable.storage();
    if (variable == null || storage == null) {
      return null;
    }
    Entry known = lasting.get(variable.id());
    return known != null ? known : add(allocationOf(variable, storage.address(), storage));
  }

  /** A buffer and its sub-buffers are one piece of memory, so any of them brings the others. */
  private synchronized @Nullable Entry indirect(int id) {
    Entry known = lasting.get(id);
    AllocationIds.Owner owner = ids.find(id);
    Buffer buffer = owner == null ? null : owner.buffer();
    if (known != null || owner == null || buffer == null) {
      return known;
    }
    for (Entry argument : arguments) {
      Buffer passed = argument == null ? null : argument.allocation.buffer();
      if (passed != null && passed.isOfSameMemory(buffer) && argument.allocation.image() == null) {
        Buffer shown = passed.root().slice(buffer.offsetInRoot(), buffer.size(), id);
        Allocation allocation =
            new Allocation(
                id,
                Pointers.start(id),
                id,
                owner.name(),
                false,
                true,
                argument.allocation.type(),
                AddressSpace.GLOBAL,
                owner.access(),
                shown.size(),
                shown.address(),
                shown,
                null);
        return newEntry(allocation);
      }
    }
    return null;
  }

  public @Nullable Allocation find(int id) {
    Entry entry = id < Pointers.FIRST_SVM ? entry(id) : svm.all.get(id - Pointers.FIRST_SVM);
    return entry == null ? null : entry.allocation;
  }

  /** What a pointer belongs to, even if it points outside. */
  public @Nullable Allocation at(long pointer) {
    Entry entry = entryAt(pointer);
    return entry == null ? null : entry.allocation;
  }

  public List<Allocation> svm() {
    return svm.all.stream().map(entry -> entry.allocation).toList();
  }

  /**
   * Whether offsets from {@code from} up to {@code to} can lead out of an allocation and into
   * another. Only addresses can, since they hold no id.
   */
  public boolean reachesOther(Allocation allocation, long from, long to) {
    return allocation.isSvm() && svm.reachesOther(allocation.id() - Pointers.FIRST_SVM, from, to);
  }

  /** The check that an access fails which lies in no allocation. */
  public CheckKind strayKind(long pointer) {
    boolean mayBeHosts = !svm.all.isEmpty() && pointer >= LOWEST_HOST_ADDRESS;
    return Pointers.isNull(pointer) && !mayBeHosts && at(pointer) == null
        ? CheckKind.NULL_POINTER
        : CheckKind.OUT_OF_BOUNDS;
  }

  public @Nullable Allocation inSlot(int slot) {
    Entry entry = entryInSlot(slot);
    return entry == null ? null : entry.allocation;
  }

  /** Says where a pointer leads that has no allocation here, as far as the run knows. */
  Optional<String> describeAbsent(long pointer) {
    return ids.describeAbsent(pointer);
  }

  public @Nullable Journal journal() {
    return journal;
  }

  /** Has every later write journaled, or none. */
  public void journalTo(@Nullable Journal next) {
    journal = next;
    forEach(entry -> entry.pages = null);
  }

  /** Has the monitor hear of accesses to these allocations, and to all that share their bytes. */
  public void watch(List<Allocation> allocations) {
    Set<Object> keys = allocations.isEmpty() ? Set.of() : new HashSet<>();
    for (Allocation allocation : allocations) {
      keys.add(watchKey(allocation));
    }
    watched = keys;
    forEach(entry -> entry.watched = isWatched(entry.allocation));
  }

  private boolean isWatched(Allocation allocation) {
    return !watched.isEmpty() && watched.contains(watchKey(allocation));
  }

  private static Object watchKey(Allocation allocation) {
    Buffer buffer = allocation.buffer();
    return buffer == null ? allocation.id() : buffer.root();
  }

  private void forEach(Consumer<Entry> action) {
    lasting.values().forEach(action);
    svm.all.forEach(action);
    for (@Nullable Entry[] entries : List.of(arguments, variables)) {
      for (Entry entry : entries) {
        if (entry != null) {
          action.accept(entry);
        }
      }
    }
  }

  void beforeWrite(Entry entry, long address, long size) {
    Buffer buffer = entry.allocation.buffer();
    if (journal != null && buffer != null) {
      Journal.Pages pages = entry.pages;
      if (pages == null) {
        pages = journal.pages(buffer);
        entry.pages = pages;
      }
      pages.beforeWrite(address, size);
    }
  }
}
