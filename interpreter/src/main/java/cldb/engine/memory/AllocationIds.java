package cldb.engine.memory;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives the buffers and program-scope variables of one run their ids, so that a pointer which one
 * launch stores means the same in the next. Safe for many threads.
 */
public final class AllocationIds {
  /** So many of the latest that were released are still known by name. */
  private static final int REMEMBERED = 4096;

  private final IdRange variables;
  private final IdRange buffers =
      new IdRange(Pointers.FIRST_BUFFER, Pointers.LAST_ID + 1, "buffers that kernels have used");
  private final Map<Integer, Owner> live = new HashMap<>();
  private final SequencedMap<Integer, Owner> released = new LinkedHashMap<>();

  private final SvmSpace svm = new SvmSpace();

  /**
   * What has an id.
   *
   * @param buffer none for a variable, whose bytes only its own program knows
   */
  public record Owner(String name, @Nullable Buffer buffer, Access access) {}

  public AllocationIds() {
    this(Pointers.FIRST_PROGRAM_VARIABLE);
  }

  /** For a run that repeats a part of another, whose program had its variables from this id on. */
  public AllocationIds(int firstVariable) {
    variables = new IdRange(firstVariable, Pointers.FIRST_BUFFER, "program-scope variables");
  }

  /** Gives a buffer or a sub-buffer the next {@link Buffer#id}. */
  public synchronized void add(String name, Buffer buffer, Access access) {
    addAs(buffers.take(1), name, buffer, access);
  }

  /** Gives a buffer the id that it had in another run, in a run that never calls {@link #add}. */
  public synchronized void addAs(int id, String name, Buffer buffer, Access access) {
    buffer.identify(id);
    enter(id, new Owner(name, buffer, access));
  }

  /** Gives one program's variables ids in a row, and returns the first. */
  public synchronized int addVariables(List<String> names) {
    int first = variables.take(names.size());
    for (int i = 0; i < names.size(); i++) {
      enter(first + i, new Owner(names.get(i), null, Access.READ_WRITE));
    }
    return first;
  }

  /** Lets the next program's variables have the ids that they had in another run. */
  public synchronized void continueVariablesAt(int id) {
    variables.continueAt(id);
  }

  private void enter(int id, Owner owner) {
    released.remove(id);
    live.put(id, owner);
  }

  public synchronized void release(int id) {
    Owner owner = live.remove(id);
    if (owner != null) {
      (id < Pointers.FIRST_BUFFER ? variables : buffers).giveBack(id);
      released.put(id, owner);
      if (released.size() > REMEMBERED) {
        released.pollFirstEntry();
      }
    }
  }

  /** Also finds what was released lately: a sub-buffer's bytes last as long as its buffer does. */
  public synchronized @Nullable Owner find(int id) {
    Owner owner = live.get(id);
    return owner != null ? owner : released.get(id);
  }

  /** The allocations that pointers reach by their addresses. */
  public SvmSpace svm() {
    return svm;
  }

  /** What a pointer leads to that its launch cannot reach, if that is known. */
  public synchronized Optional<String> describeAbsent(long pointer) {
    if (Pointers.isHostAddress(pointer)) {
      return svm.describe(
          pointer, "was passed to this launch neither as an argument nor with clSetKernelExecInfo");
    }
    int id = Pointers.id(pointer);
    Owner owner = find(id);
    if (owner == null) {
      return Optional.empty();
    }
    if (owner.buffer() == null) {
      return Optional.of("variable '" + owner.name() + "' of another program");
    }
    String why = live.containsKey(id) ? "is no argument of this launch" : "has been released";
    return Optional.of(owner.name() + ", which " + why);
  }
}
