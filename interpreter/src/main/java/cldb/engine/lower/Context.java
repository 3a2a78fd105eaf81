package cldb.engine.lower;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Site;
import cldb.frontend.profile.DeviceArithmetic;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import org.jspecify.annotations.Nullable;

/** One function while it is lowered: its code, and the parts that call each other to write it. */
final class Context {
  final Lowering program;
  final CodeBuilder code;
  final VariableHomes variables;
  final Fusion fusion;
  final ValueLowering values;
  final PlaceLowering places;
  final AssignmentLowering assignments;
  final Aggregates aggregates;
  final Conditions conditions;
  final CallLowering calls;
  final AssemblyLowering assembly;
  final DeclarationLowering declarations;
  final StatementLowering statements;

  Context(Lowering program, String name, @Nullable FunctionDefinition definition, Span start) {
    this.program = program;
    code = new CodeBuilder(name, definition, program.table(), new Site(start));
    variables = new VariableHomes(program, code);
    code.play(program.arithmetic);
    boolean mayFuse = definition == null || definition.body().mayFuse();
    fusion =
        new Fusion(
            code, variables, mayFuse ? program.arithmetic.fusing() : DeviceArithmetic.Fusing.NEVER);
    values = new ValueLowering(this);
    places = new PlaceLowering(this);
    assignments = new AssignmentLowering(this);
    aggregates = new Aggregates(this);
    conditions = new Conditions(this);
    calls = new CallLowering(this);
    assembly = new AssemblyLowering(this);
    declarations = new DeclarationLowering(this);
    statements = new StatementLowering(this);
  }

  /** Attributes the next instructions to an expression. Its operands must be lowered already. */
  void at(Expr expression) {
    code.at(new Site(expression.span(), expression));
  }

  /** Jumps, unless control cannot come here. */
  void jump(Label destination) {
    if (!code.isTerminated()) {
      code.jump(destination);
    }
  }
}
