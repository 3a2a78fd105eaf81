package cldb.engine.lower;

import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.Statement;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Initializer;
import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Lowers statements, and marks where steps stop: at each statement that does something, at a loop's
 * condition and at its step, but not at blocks, labels or declarations with no initializer.
 */
final class StatementLowering {
  private final Context context;
  private final CodeBuilder code;
  private final JumpLowering jumps;
  private final Deque<Label> breakTargets = new ArrayDeque<>();
  private final Deque<Label> continueTargets = new ArrayDeque<>();

  StatementLowering(Context context) {
    this.context = context;
    this.code = context.code;
    this.jumps = new JumpLowering(context);
  }

  void lower(Stmt statement) {
    switch (statement) {
      case Stmt.Block s -> block(s.statements());
      case Stmt.Declare s -> declare(s);
      case Stmt.Evaluate s -> {
        mark(s);
        context.values.discard(s.expression());
      }
      case Stmt.If s -> ifElse(s);
      case Stmt.Loop s -> loop(s);
      case Stmt.Switch s -> switchCases(s);
      case Stmt.Mark s -> jumps.place(s.label());
      case Stmt.Goto s -> {
        mark(s);
        jumps.jump(s.label());
      }
      case Stmt.Break s -> {
        mark(s);
        code.jump(breakTargets.element());
      }
      case Stmt.Continue s -> {
        mark(s);
        code.jump(continueTargets.element());
      }
      case Stmt.Return s -> leave(s);
    }
  }

  /** The statements of a statement expression, whose result follows even if they end in a jump. */
  void inExpression(List<Stmt> statements) {
    block(statements);
    openBlock();
  }

  void mark(Span span, Scope scope) {
    openBlock();
    code.at(new Site(span));
    code.add(new Statement(span, scope));
  }

  private void mark(Stmt statement) {
    mark(statement.span(), statement.scope());
  }

  /** Marks a statement that has a body, from its keyword to the expression that steers it. */
  private void markHeading(Stmt statement, Expr heading) {
    Span whole = statement.span();
    Span keyword =
        new Span(whole.file(), whole.start(), whole.start(), whole.marker(), whole.macro());
    mark(keyword.to(heading.span()), statement.scope());
  }

  /** Code that nothing reaches still begins with a label, like every block. */
  private void openBlock() {
    if (code.isTerminated()) {
      code.add(new Label());
    }
  }

  private void block(List<Stmt> statements) {
    int outside = jumps.depth();
    for (Stmt statement : statements) {
      lower(statement);
    }
    jumps.leaveTo(outside);
  }

  private void declare(Stmt.Declare declare) {
    Initializer initializer = declare.initializer();
    if (initializer != null) {
      openBlock();
      code.at(new Site(declare.span()));
      code.add(new Statement(declare.span(), declare.scope(), declare.scopeAfter()));
      context.declarations.initialize(declare.variable(), initializer, declare.span());
    } else {
      openBlock();
      context.declarations.leaveUndefined(declare.variable());
    }
    jumps.declared(declare.variable());
  }

  private void ifElse(Stmt.If statement) {
    Label then = new Label();
    Label end = new Label();
    Stmt alternative = statement.otherwise();
    Label otherwise = alternative == null ? end : new Label();
    markHeading(statement, statement.condition());
    context.conditions.branch(statement.condition(), then, otherwise);
    code.add(then);
    lower(statement.then());
    if (alternative != null) {
      boolean joins = !code.isTerminated();
      context.jump(end);
      code.add(otherwise);
      lower(alternative);
      if (!joins) {
        return;
      }
    }
    code.add(end);
  }

  private void loop(Stmt.Loop loop) {
    Label top = new Label();
    Label next = new Label();
    Label end = new Label();
    Expr condition = loop.condition();
    Expr step = loop.step();
    code.add(top);
    if (loop.testsFirst() && condition != null) {
      Label body = new Label();
      mark(condition.span(), loop.scope());
      context.conditions.branch(condition, body, end);
      code.add(body);
    }
    breakTargets.push(end);
    continueTargets.push(next);
    lower(loop.body());
    continueTargets.pop();
    breakTargets.pop();
    code.add(next);
    if (step != null) {
      mark(step.span(), loop.scope());
      context.values.discard(step);
    } else if (condition == null) {
      // Even for (;;); must have a place where a pause can stop it.
      mark(loop);
    }
    if (loop.testsFirst() || condition == null) {
      code.jump(top);
    } else if (!(condition instanceof Expr.IntConstant constant && constant.value() == 0)) {
      mark(condition.span(), loop.scope());
      context.conditions.branch(condition, top, end);
    }
    code.add(end);
  }

  private void switchCases(Stmt.Switch statement) {
    Label end = new Label();
    markHeading(statement, statement.value());
    Operand value = context.values.scalar(statement.value());
    List<Long> keys = new ArrayList<>();
    List<Label> destinations = new ArrayList<>();
    for (Stmt.Case each : statement.cases()) {
      keys.add(
          OperatorLowering.integer(ScalarTypes.of(statement.value().type()), each.value()).bits());
      destinations.add(jumps.forward(each.label()));
    }
    Label otherwise =
        statement.defaultLabel() == null ? end : jumps.forward(statement.defaultLabel());
    context.at(statement.value());
    code.add(new Instruction.Switch(value, keys, destinations, otherwise));
    breakTargets.push(end);
    lower(statement.body());
    breakTargets.pop();
    code.add(end);
  }

  private void leave(Stmt.Return statement) {
    mark(statement);
    Expr value = statement.value();
    if (value == null) {
      context.calls.returnNothing(statement.scope().function());
      return;
    }
    List<Operand> components = context.values.components(value);
    code.at(new Site(statement.span()));
    code.add(new Instruction.Return(components));
  }
}
