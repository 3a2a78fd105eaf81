package cldb.engine.bytecode;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A variable, literal or temporary that lives in memory, as an allocation of its own.
 *
 * @param slot its place in the program's table, and also its id unless it has one from the run
 * @param storage the bytes of a constant or global variable, which lowering fills; private and
 *     local variables get theirs at each launch
 */
public record MemoryVariable(
    int id,
    int slot,
    String name,
    Type type,
    AddressSpace space,
    int alignment,
    @Nullable Buffer storage) {

  public long size() {
    return type.size();
  }

  public Constant pointer() {
    return Constant.of(Pointers.start(id));
  }
}
