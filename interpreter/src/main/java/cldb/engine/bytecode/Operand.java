package cldb.engine.bytecode;

/** What an instruction reads. */
public sealed interface Operand permits Register, Constant {
  Kind kind();
}
