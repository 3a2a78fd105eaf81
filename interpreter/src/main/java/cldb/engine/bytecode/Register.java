package cldb.engine.bytecode;

/**
 * One component of a function's state. Registers are cheap: take a fresh one for every temporary.
 */
public record Register(int index, Kind kind) implements Operand {
  // An enum's hash differs from run to run, and so would the order of a set of registers.
  @Override
  public boolean equals(Object other) {
    return other instanceof Register register && register.index == index && register.kind == kind;
  }

  @Override
  public int hashCode() {
    return index;
  }

  @Override
  public String toString() {
    return "r" + index;
  }
}
