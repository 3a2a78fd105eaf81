package cldb.engine.bytecode;

/** A place that jumps can name. It stands once in its function's code, and does nothing. */
public final class Label implements Instruction {}
