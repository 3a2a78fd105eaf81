package cldb.debugger.program;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Statement;

/** A statement, with the function that holds it. */
public record CodePoint(Function function, Statement statement) {}
