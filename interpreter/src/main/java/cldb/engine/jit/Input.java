package cldb.engine.jit;

/** A value that stays the same while a method runs, and that the method loads when it begins. */
sealed interface Input {
  /** A field of {@link CompiledGroup}. */
  record Field(String name) implements Input {}

  /** One of the values that a group works out once for each launch. */
  record Invariant(int slot) implements Input {}

  /** A value that an earlier region kept. */
  record Kept(int slot) implements Input {}

  /** The first or second int of {@link Method#run}. */
  record Argument(int index) implements Input {}
}
