package cldb.engine.bytecode;

import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.ResourceException;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers one program's variables in memory. It grows as functions and expressions are lowered. */
public final class VariableTable {
  private final List<MemoryVariable> variables = new ArrayList<>();

  /** The variables whose ids are not their slots. */
  private final Map<Integer, MemoryVariable> byRunId = new HashMap<>();

  /**
   * Adds a constant or global variable, full of zeros. Private and local ones belong to a function:
   * see {@link CodeBuilder#declare}.
   */
  public synchronized MemoryVariable declare(
      String name, Type type, AddressSpace space, int alignment) {
    return add(slotLimit(), name, type, space, alignment);
  }

  /** Adds a program-scope variable, with the id that the run has given it. */
  public synchronized MemoryVariable declareAs(int id, Variable variable) {
    MemoryVariable memory =
        add(id, variable.name(), variable.type(), variable.space(), variable.alignment());
    byRunId.put(id, memory);
    return memory;
  }

  private MemoryVariable add(int id, String name, Type type, AddressSpace space, int alignment) {
    int slot = slotLimit();
    if (slot >= Pointers.FIRST_PROGRAM_VARIABLE) {
      throw new ResourceException(
          "the program has more than " + variables.size() + " variables in memory");
    }
    boolean lasting = space == AddressSpace.CONSTANT || space == AddressSpace.GLOBAL;
    Buffer storage = lasting ? Buffer.collected(type.size()) : null;
    MemoryVariable variable = new MemoryVariable(id, slot, name, type, space, alignment, storage);
    variables.add(variable);
    return variable;
  }

  public synchronized @Nullable MemoryVariable find(int id) {
    return id < Pointers.FIRST_PROGRAM_VARIABLE ? inSlot(id) : byRunId.get(id);
  }

  public synchronized @Nullable MemoryVariable inSlot(int slot) {
    int index = slot - Pointers.FIRST_VARIABLE;
    return index >= 0 && index < variables.size() ? variables.get(index) : null;
  }

  /** One more than the highest slot so far. */
  public synchronized int slotLimit() {
    return Pointers.FIRST_VARIABLE + variables.size();
  }
}
