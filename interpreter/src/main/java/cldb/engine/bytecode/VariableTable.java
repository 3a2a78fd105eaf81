package cldb.engine.bytecode;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.ResourceException;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers one program's variables in memory. It grows as functions and expressions are lowered. */
public final class VariableTable {
  private final List<MemoryVariable> variables = new ArrayList<>();

  /**
   * Adds a constant or global variable, full of zeros. Private and local ones belong to a function:
   * see {@link CodeBuilder#declare}.
   */
  public synchronized MemoryVariable declare(
      String name, Type type, AddressSpace space, int alignment) {
    int id = Pointers.FIRST_VARIABLE + variables.size();
    if (id > Pointers.LAST_ID) {
      throw new ResourceException(
          "the program has more than " + variables.size() + " variables in memory");
    }
    boolean lasting = space == AddressSpace.CONSTANT || space == AddressSpace.GLOBAL;
    Buffer storage = lasting ? Buffer.collected(type.size()) : null;
    MemoryVariable variable = new MemoryVariable(id, name, type, space, alignment, storage);
    variables.add(variable);
    return variable;
  }

  public synchronized @Nullable MemoryVariable find(int id) {
    int index = id - Pointers.FIRST_VARIABLE;
    return index >= 0 && index < variables.size() ? variables.get(index) : null;
  }

  /** One more than the highest id so far. */
  public synchronized int idLimit() {
    return Pointers.FIRST_VARIABLE + variables.size();
  }
}
