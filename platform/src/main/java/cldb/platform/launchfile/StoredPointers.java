package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.memory.AllocationIds;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.platform.data.Elements;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collection;
import java.util.HashSet;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the pointers that earlier launches have left in a launch's inputs. */
final class StoredPointers {
  static final String ID = "id";
  static final String ADDRESS = "address";
  static final String FIRST_VARIABLE_ID = "firstVariableId";

  /** Keeps most other numbers from being looked up. No buffer that is captured is larger. */
  private static final long MAX_OFFSET = 1L << 36;

  /** A variable's size is not known to other programs. */
  private static final long MAX_VARIABLE_OFFSET = 1L << 28;

  private final AllocationIds ids;
  private final SortedMap<Integer, AllocationIds.Owner> targets = new TreeMap<>();

  private StoredPointers(AllocationIds ids) {
    this.ids = ids;
  }

  /** What they point into, by id. A number that only looks like a pointer is all but impossible. */
  static SortedMap<Integer, AllocationIds.Owner> targets(
      Launch launch, Collection<Elements> variables) {
    var found = new StoredPointers(launch.kernel().program().ids());
    var roots = new HashSet<Buffer>();
    for (Argument argument : launch.arguments()) {
      if (argument instanceof Argument.Value value) {
        found.search(MemorySegment.ofArray(value.bytes()));
      } else if (argument instanceof Argument.Memory memory && roots.add(memory.buffer().root())) {
        found.search(memory.buffer().root().segment());
      }
    }
    launch.svm().forEach(svm -> found.search(svm.buffer().segment()));
    variables.forEach(variable -> found.search(variable.memory()));
    return found.targets;
  }

  private void search(MemorySegment bytes) {
    for (long at = 0; at + Long.BYTES <= bytes.byteSize(); at += Integer.BYTES) {
      long word = bytes.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
      long offset = Pointers.offset(word);
      AllocationIds.Owner owner =
          offset < 0 || offset > MAX_OFFSET ? null : ids.find(Pointers.id(word));
      if (owner != null) {
        Buffer buffer = owner.buffer();
        if (offset <= (buffer == null ? MAX_VARIABLE_OFFSET : buffer.size())) {
          targets.put(Pointers.id(word), owner);
        }
      }
    }
  }

  /** Reads an id, which must lie from {@code first} up to {@code end}. */
  static int read(Attribute id, int first, int end) {
    long number = id.integer(0);
    if (number < first || number >= end) {
      throw id.expected("the number that a capture wrote, from " + first + " to " + (end - 1));
    }
    return (int) number;
  }
}
