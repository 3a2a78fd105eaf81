package cldb.engine.lower;

import cldb.engine.builtins.Builtins;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Location;
import cldb.engine.bytecode.MemoryVariable;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.bytecode.Site;
import cldb.frontend.rules.Types;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;

/** Both sides of a call: the caller's, and the function's own entry and exit. */
final class CallLowering {
  private final Context context;

  CallLowering(Context context) {
    this.context = context;
  }

  static Function lowerBody(Lowering program, FunctionDefinition definition) {
    Context context = new Context(program, definition.name(), definition, definition.span());
    for (Variable parameter : definition.parameters()) {
      context.calls.receive(parameter);
    }
    FunctionDefinition.Body body = definition.body();
    for (Variable variable : body.variables()) {
      if (variable.storage() == Variable.Storage.WORK_GROUP) {
        context.variables.locate(variable);
      }
    }
    context.statements.lower(body.block());
    if (!context.code.isTerminated()) {
      context.statements.mark(body.closingBrace(), body.closingScope());
      context.calls.returnNothing(definition);
    }
    context.fusion.finish();
    return context.assembly.build(Shapes.kinds(definition.result()), definition.isKernel());
  }

  /** An aggregate comes back as a pointer into the callee, which its next call overwrites. */
  List<Operand> call(Expr.Call call) {
    Function callee = context.program.callee(call.function());
    List<Operand> arguments = context.values.joined(call.arguments());
    context.at(call);
    return context.assembly.call(callee, arguments);
  }

  List<Operand> builtin(Expr.BuiltinCall call) {
    List<List<Operand>> arguments = context.values.inOrder(call.arguments());
    context.at(call);
    List<Operand> result = Builtins.expand(context.code, call, arguments);
    // Checks tell the instructions of the call by its site, which must not cover what follows.
    context.code.at(new Site(call.span()));
    return result;
  }

  /** Leaves a function that gives no value. If it should have, the result is uninitialized. */
  void returnNothing(FunctionDefinition definition) {
    CodeBuilder code = context.code;
    Type type = definition.result();
    String name = definition.name() + "()";
    if (Types.isAggregate(type)) {
      MemoryVariable result = code.declare(name, type, AddressSpace.PRIVATE, type.alignment());
      code.add(new Instruction.Clear(result, false, (byte) 0));
      code.add(new Instruction.Return(List.of(result.pointer())));
      return;
    }
    List<Register> components = Shapes.registers(code, type);
    for (Register component : components) {
      code.add(new Instruction.Undefined(component, name, Constant.zero(component.kind())));
    }
    code.add(new Instruction.Return(List.copyOf(components)));
  }

  private void receive(Variable parameter) {
    CodeBuilder code = context.code;
    Type type = parameter.type();
    List<Register> components = new ArrayList<>();
    for (Kind kind : Shapes.kinds(type)) {
      components.add(code.parameter(kind));
    }
    code.at(new Site(parameter.span()));
    if (VariableHomes.livesInRegisters(parameter)) {
      context.variables.bind(parameter, new Location.InRegisters(components));
    } else if (Types.isAggregate(type)) {
      Address source = Address.of(components.getFirst(), type);
      context.aggregates.copy(context.places.address(parameter), source, type);
    } else {
      context.declarations.giveFirstValue(parameter, List.copyOf(components));
    }
  }
}
