package cldb.engine.lower;

import cldb.engine.builtins.Assembly;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers {@code asm} statements. Programs wrap each link of a carry chain in a helper of its own,
 * so a helper that touches the carry flag gets it as a last parameter, and gives it as a last
 * result.
 */
final class AssemblyLowering {
  private final Context context;
  private final CodeBuilder code;
  private @Nullable Register carry;

  AssemblyLowering(Context context) {
    this.context = context;
    this.code = context.code;
  }

  List<Operand> lower(Expr.Assembly statement) {
    List<Slot> slots = new ArrayList<>();
    List<Operand> operands = new ArrayList<>();
    for (Expr.Assembly.Output output : statement.outputs()) {
      Slot slot = context.places.slot(output.target());
      context.at(new Expr.Load(output.target()));
      slots.add(slot);
      operands.addAll(
          context.variables.snapshot(
              output.isRead() ? slot.read(code) : Shapes.zeros(output.target().type())));
    }
    operands.addAll(context.variables.snapshot(context.values.joined(statement.inputs())));
    context.at(statement);
    List<Operand> results = ((Assembly) statement.code()).expand(code, operands, this::carry);
    for (int i = 0; i < slots.size(); i++) {
      context.at(new Expr.Load(statement.outputs().get(i).target()));
      slots.get(i).write(code, List.of(results.get(i)));
    }
    return List.of();
  }

  /** Calls a function, with the flag if it takes that. */
  List<Operand> call(Function callee, List<Operand> arguments) {
    if (callee.parameters().size() == arguments.size()) {
      return code.call(callee, arguments);
    }
    List<Operand> all = new ArrayList<>(arguments);
    all.add(carry());
    List<Operand> results = code.call(callee, all);
    code.move(carry(), results.getLast());
    return results.subList(0, results.size() - 1);
  }

  /** Ends the function. The flag is clear where a kernel or a debugger's expression begins. */
  Function build(List<Kind> results, boolean isEntry) {
    if (carry == null) {
      return code.build(results);
    }
    if (isEntry) {
      code.clearOnEntry(carry);
      return code.build(results);
    }
    code.passThrough(carry);
    List<Kind> all = new ArrayList<>(results);
    all.add(Kind.I32);
    return code.build(all);
  }

  private Register carry() {
    if (carry == null) {
      carry = code.register(Kind.I32);
      code.keep(carry);
    }
    return carry;
  }
}
