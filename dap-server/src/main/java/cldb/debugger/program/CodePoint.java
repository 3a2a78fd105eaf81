package cldb.debugger.program;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Statement;
import cldb.engine.replay.Frame;
import cldb.frontend.tree.Scope;

/** A statement, with the function that holds it and the names that expressions may use there. */
public record CodePoint(Function function, Statement statement, Scope scope) {
  /** Just before the statement runs. */
  public CodePoint(Function function, Statement statement) {
    this(function, statement, statement.scope());
  }

  /** Where a frame stands, which may be in the middle of the statement. */
  public static CodePoint of(Frame frame) {
    return new CodePoint(frame.function(), frame.statement(), frame.scope());
  }
}
