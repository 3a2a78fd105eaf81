package cldb.engine.memory;

import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a pointer points into during one launch.
 *
 * @param name the variable's or argument's; of two arguments that share a buffer, the first
 * @param type a variable's own type, or the type of an argument's elements
 * @param origin where a private or local allocation lies in its block; else its address
 * @param buffer the bytes of a global or constant allocation
 */
public record Allocation(
    int id,
    String name,
    boolean isArgument,
    Type type,
    AddressSpace space,
    Access access,
    long size,
    long origin,
    @Nullable Buffer buffer,
    @Nullable Image image) {

  public long pointer() {
    return Pointers.start(id);
  }

  public boolean contains(long offset, long bytes) {
    return offset >= 0 && bytes >= 0 && offset <= size - bytes;
  }

  /** As in "argument 'pixmaps'". */
  public String describe() {
    return (isArgument ? "argument '" : "variable '") + name + "'";
  }
}
