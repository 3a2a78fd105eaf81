package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.LONG;
import static cldb.frontend.types.ScalarType.ULONG;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.tree.Expr;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A call of a built-in that is being expanded, and the code that it is written to. */
record BuiltinCall(CodeBuilder code, Expr.BuiltinCall expression, List<List<Operand>> arguments) {
  int count() {
    return arguments.size();
  }

  Type resultType() {
    return expression.type();
  }

  Type type(int argument) {
    List<Type> parameters = expression.overload().parameters();
    return argument < parameters.size()
        ? parameters.get(argument)
        : expression.arguments().get(argument).type();
  }

  /** What a pointer argument points to. */
  Type pointee(int argument) {
    return ((PointerType) type(argument)).pointee();
  }

  List<Scalar> components(int argument) {
    ScalarType type = ScalarTypes.of(type(argument));
    List<Scalar> components = new ArrayList<>();
    for (Operand operand : arguments.get(argument)) {
      components.add(new Scalar(code, type, operand));
    }
    return components;
  }

  Scalar scalar(int argument) {
    return components(argument).getFirst();
  }

  Scalar constant(ScalarType type, long value) {
    return new Scalar(code, LONG, Constant.of(value)).to(type);
  }

  /** Emits code that runs only if the condition is not zero. */
  void when(Scalar condition, Runnable body) {
    Label then = new Label();
    Label after = new Label();
    code.branch(condition.operand(), then, after);
    code.add(then);
    body.run();
    code.jump(after);
    code.add(after);
  }

  /** Emits a loop over the {@code ulong} indices below {@code count}. */
  void repeat(Scalar count, Consumer<Scalar> body) {
    Register counter = code.register(Kind.I64);
    Scalar index = new Scalar(code, ULONG, counter);
    Label test = new Label();
    Label step = new Label();
    Label after = new Label();
    code.move(counter, Constant.of(0L));
    code.add(test);
    code.branch(index.lessThan(count).operand(), step, after);
    code.add(step);
    body.accept(index);
    code.move(counter, index.plus(index.constant(1)).operand());
    code.jump(test);
    code.add(after);
  }
}
