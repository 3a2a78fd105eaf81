package cldb.engine.replay;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.Sandbox;
import cldb.engine.exec.WorkItem;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Scope;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One call of a {@link WorkItemView}. It dies when the execution moves. */
public final class Frame {
  private final Player player;
  private final WorkItemView owner;
  private final int pc;
  private final LinkedFunction linked;

  Frame(Player player, WorkItemView owner, int pc) {
    this.player = player;
    this.owner = owner;
    this.pc = pc;
    this.linked = player.interpreted.code().function(pc);
  }

  public Function function() {
    return linked.function().original();
  }

  /** The statement that it is in, or about to run. */
  public Statement statement() {
    return Objects.requireNonNull(player.interpreted.code().statement(pc));
  }

  /** The names that mean something here. A variable is one from its first store on. */
  public Scope scope() {
    Statement statement = statement();
    if (statement.scopeAfter().equals(statement.scope())
        || !player.position.showsLastStep()
        || pc != player.interpreted.currentItem().pc() - 1) {
      return statement.scope();
    }
    Instruction shown = player.interpreted.code().instruction(pc);
    boolean stored =
        function().locate(statement.scopeAfter().variables().getLast())
                instanceof Location.InRegisters(List<Register> components)
            ? !Collections.disjoint(components, Instructions.targets(shown))
            : !(shown instanceof Instruction.Load);
    return stored ? statement.scopeAfter() : statement.scope();
  }

  /** Exactly where it is: a statement, a call, or the access that faults. */
  public Span span() {
    return player.interpreted.code().span(pc);
  }

  /** The bits of a variable's register. */
  public long read(Register register) {
    return owner.state().get(linked.slot(register.index()));
  }

  /** An edit: it is part of the history from this moment on. */
  public void write(Register register, long bits) {
    Objects.requireNonNull(owner.state());
    Instrumentation.Shadow shadow = player.launch.shadow();
    List<Register> cleared =
        shadow == null ? List.of() : shadow.assigned(linked.function(), register);
    player.edit(
        new Watchpoint.OnRegisters(function(), List.of(register), owner.id(), false, true),
        replaying -> {
          WorkItem item =
              Objects.requireNonNull(replaying.interpreted.liveItem(owner.localIndex()));
          item.set(linked.slot(register.index()), bits);
          cleared.forEach(mark -> item.set(linked.slot(mark.index()), 0));
        });
  }

  /** Where a register's value came from, if it is uninitialized and the launch checks for that. */
  public @Nullable String uninitialized(Register register) {
    Instrumentation.Shadow shadow = player.launch.shadow();
    WorkItem item = owner.state();
    return shadow == null
        ? null
        : shadow.uninitialized(linked.function(), register, index -> item.get(linked.slot(index)));
  }

  /** The value as it would lie in memory. Whatever the expression writes is undone. */
  public byte[] evaluate(CompiledExpression expression) throws EvaluationException {
    Sandbox sandbox = owner.sandbox();
    try {
      Sandbox.Code code = player.evaluator().prepare(expression, owner.state(), linked);
      return valueOf(expression, code, sandbox);
    } finally {
      sandbox.undoWrites();
    }
  }

  /** Like {@link #evaluate}, but what the expression changes is an edit, and it may print. */
  public byte[] execute(CompiledExpression expression) throws EvaluationException {

    Sandbox sandbox = owner.sandbox();
    Sandbox.Code code = player.evaluator().prepare(expression, owner.state(), linked);
    byte[] value;
    List<Sandbox.Change> changes;
    try {
      value = valueOf(expression, code, sandbox);
      changes = sandbox.changes();
    } finally {
      sandbox.undoWrites();
    }
    for (Sandbox.Change change : changes) {
      owner.write(change.pointer(), change.bytes());
    }
    for (int component = 0; component < expression.captured().size(); component++) {
      Register register = expression.captured().get(component);
      // An uninitialized variable stops being so when it is given the very value that it holds.
      boolean initializes =
          uninitialized(register) != null && assigns(expression.code(), component);
      if (initializes || code.parameter(component) != read(register)) {
        write(register, code.parameter(component));
      }
    }
    releasePrints();
    return value;
  }

  /** Like {@link #evaluate}, but it may print. */
  public byte[] evaluateAloud(CompiledExpression expression) throws EvaluationException {
    byte[] value = evaluate(expression);
    releasePrints();
    return value;
  }

  private void releasePrints() {
    byte[] printed = player.evaluator().printed();
    if (printed.length > 0) {
      player.effects.output().print(printed);
    }
  }

  private static boolean assigns(Function expression, int component) {
    Register parameter = expression.parameters().get(component);
    return expression.code().stream()
        .anyMatch(instruction -> Instructions.targets(instruction).contains(parameter));
  }

  private static byte[] valueOf(CompiledExpression expression, Sandbox.Code code, Sandbox sandbox)
      throws EvaluationException {
    try {
      return sandbox.resultOf(expression.type(), code.run(), expression.code().results().size());
    } catch (Sandbox.Failure failure) {
      throw new EvaluationException(String.valueOf(failure.getMessage()));
    }
  }
}
