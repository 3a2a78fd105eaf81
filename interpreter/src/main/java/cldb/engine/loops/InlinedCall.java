package cldb.engine.loops;

import cldb.engine.exec.Interpreter;
import cldb.engine.exec.LinkedCode;
import java.lang.classfile.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a function's code in a compiled loop.
 *
 * @param call the pc of the call in its caller
 * @param test present in a breakpoint's condition and its helpers, which have steps of their own
 */
record InlinedCall(LinkedCode code, @Nullable InlinedCall caller, int call, @Nullable Test test) {
  /** Where a condition goes on: by its value, or when only the interpreter can tell. */
  record Test(Label holds, Label fails, Label undecided) {}

  /** For a work-item's frames, the innermost first. */
  static InlinedCall of(LinkedCode code, List<Integer> stack) {
    InlinedCall frame = new InlinedCall(code, null, Interpreter.NO_CALL, null);
    for (int call : stack.subList(1, stack.size()).reversed()) {
      frame = frame.calling(call);
    }
    return frame;
  }

  InlinedCall calling(int pc) {
    return new InlinedCall(code, this, pc, test);
  }
}
