package cldb.engine.checks;

import cldb.engine.bytecode.Instruction;

/** Adds one check's code to one function, as its instructions are copied in order. */
interface Weaver {
  /** Adds what runs when the function begins. */
  default void enter() {}

  /** Adds what runs before an instruction, and gives the instruction to copy. */
  Instruction before(Instruction instruction);

  /** Adds what runs after the instruction at this index. */
  default void after(Instruction instruction, int index) {}
}
