package cldb.engine.replay;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.Monitor;
import cldb.engine.exec.Sandbox;
import cldb.engine.exec.WorkItem;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;

/** Evaluates expressions in the frames of the interpreted group. All may throw Sandbox.Failure. */
final class Evaluator implements Monitor {
  /** More than the conditions and watches of one debugging run; hovers pass through. */
  private static final int LINKED_EXPRESSIONS = 64;

  private static final int MAX_PRINTED_BYTES = 1 << 20;

  final Sandbox sandbox;
  private final LinkedHashMap<Function, Sandbox.Code> linked = new LinkedHashMap<>(16, 0.75f, true);
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream(0);

  Evaluator(BoundLaunch launch) {
    sandbox = new Sandbox(launch, this);
  }

  /** The first component of a scalar, in the running work-item's innermost frame. */
  long scalar(CompiledExpression expression, InterpretedGroup group) {
    WorkItem item = group.currentItem();
    sandbox.standIn(group, group.localLinearId());
    try {
      return prepare(expression, item, group.code().function(item.pc())).run()[0];
    } finally {
      sandbox.undoWrites();
    }
  }

  /** Gives the expression the frame's registers. */
  Sandbox.Code prepare(CompiledExpression expression, WorkItem item, LinkedFunction frame) {
    Sandbox.Code code = linked.computeIfAbsent(expression.code(), sandbox::link);
    if (linked.size() > LINKED_EXPRESSIONS) {
      linked.pollFirstEntry();
    }
    List<Register> captured = expression.captured();
    for (int component = 0; component < captured.size(); component++) {
      code.setParameter(component, item.get(frame.slot(captured.get(component).index())));
    }
    printed.reset();
    return code;
  }

  /** What the latest expression printed. */
  byte[] printed() {
    return printed.toByteArray();
  }

  @Override
  public void print(byte[] text) {
    // A printf is one step, however long it takes, so the limit on steps would come far too late.
    if (printed.size() + text.length > MAX_PRINTED_BYTES) {
      throw new Sandbox.Failure(
          "an expression cannot print more than " + MAX_PRINTED_BYTES + " bytes");
    }
    printed.writeBytes(text);
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    throw new IllegalStateException("the sandbox turns faults into failures itself");
  }

  @Override
  public void notice(String message) {
    // An expression that spins runs out of steps, and says so then.
  }
}
