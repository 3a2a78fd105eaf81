package cldb.engine.memory;

import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a pointer points into during one launch.
 *
 * @param id what pointers to it hold; for a buffer or a program's variable, all through the run
 * @param pointer to its start, which for shared virtual memory is the host's address and has no id
 * @param slot its number in the launch, which for an argument or a variable is the same in all
 *     launches of the kernel
 * @param name the variable's or argument's; of two arguments that share a buffer, the first
 * @param isDeclared whether the kernel's source has that name, which else is the host's
 * @param type a variable's own type, or the type of an argument's elements
 * @param origin where a private or local allocation lies in its block; else its address
 * @param buffer the bytes of a global or constant allocation
 */
public record Allocation(
    int id,
    long pointer,
    int slot,
    String name,
    boolean isDeclared,
    boolean isArgument,
    Type type,
    AddressSpace space,
    Access access,
    long size,
    long origin,
    @Nullable Buffer buffer,
    @Nullable Image image) {

  /** The bytes from its start to where a pointer into it points; negative before it. */
  public long offsetOf(long inside) {
    return inside - pointer;
  }

  public boolean isSvm() {
    return id >= Pointers.FIRST_SVM;
  }

  public boolean contains(long offset, long bytes) {
    return offset >= 0 && bytes >= 0 && offset <= size - bytes;
  }

  /** Whether only a stored pointer leads to it, as to a sub-buffer of an argument. */
  public boolean isIndirect() {
    return slot >= Pointers.FIRST_BUFFER;
  }

  /** As in "argument 'pixmaps'". */
  public String describe() {
    return isDeclared ? (isArgument ? "argument '" : "variable '") + name + "'" : name;
  }
}
