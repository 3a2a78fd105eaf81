package cldb.engine.bytecode;

import java.util.List;

/** Where a source variable lives, for as long as it is in scope. */
public sealed interface Location {
  record InRegisters(List<Register> components) implements Location {}

  record InMemory(MemoryVariable variable) implements Location {}
}
