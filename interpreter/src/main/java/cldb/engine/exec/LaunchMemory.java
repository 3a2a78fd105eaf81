package cldb.engine.exec;

import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.VariableTable;
import cldb.engine.memory.Access;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Journal;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One launch's allocations by id, with their journal and their watchpoints. */
public final class LaunchMemory {
  private final VariableTable table;
  private final Entry[] arguments;
  private volatile @Nullable Entry[] variables;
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

  LaunchMemory(VariableTable table, int argumentCount) {
    this.table = table;
    this.arguments = new Entry[Pointers.FIRST_ARGUMENT + argumentCount];
    this.variables = new Entry[table.idLimit() - Pointers.FIRST_VARIABLE];
  }

  static long align(long offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }

  static Allocation allocationOf(MemoryVariable variable, long origin, @Nullable Buffer buffer) {
    boolean constant = variable.space() == AddressSpace.CONSTANT;
    return new Allocation(
        variable.id(),
        variable.name(),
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
    Entry entry = new Entry(allocation);
    int index = allocation.id() - Pointers.FIRST_VARIABLE;
    if (index < 0) {
      arguments[allocation.id()] = entry;
    } else {
      @Nullable Entry[] all =
          index < variables.length ? variables : Arrays.copyOf(variables, 2 * index + 1);
      all[index] = entry;
      variables = all;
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

  @Nullable Entry entry(int id) {
    if (id < Pointers.FIRST_VARIABLE) {
      return id < arguments.length ? arguments[id] : null;
    }
    @Nullable Entry[] known = variables;
    int index = id - Pointers.FIRST_VARIABLE;
    Entry entry = index < known.length ? known[index] : null;
    return entry != null ? entry : programVariable(id);
  }

  private synchronized @Nullable Entry programVariable(int id) {
    MemoryVariable variable = table.find(id);
    Buffer storage = variable == null ? null : variable.storage();
    if (variable == null || storage == null) {
      return null;
    }
    return add(allocationOf(variable, storage.address(), storage));
  }

  public @Nullable Allocation find(int id) {
    Entry entry = entry(id);
    return entry == null ? null : entry.allocation;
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
  public void watch(List<Allocation> watched) {
    forEach(
        entry -> {
          Buffer buffer = entry.allocation.buffer();
          entry.watched = false;
          for (Allocation other : watched) {
            Buffer theirs = other.buffer();
            entry.watched |=
                other.id() == entry.allocation.id()
                    || (buffer != null && theirs != null && buffer.root() == theirs.root());
          }
        });
  }

  private void forEach(Consumer<Entry> action) {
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
