package cldb.engine.lower;

import cldb.engine.builtins.ScalarTypes;
import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How values of each type lie in registers. */
final class Shapes {
  private Shapes() {}

  static Kind kind(Type type) {
    return ScalarTypes.kind(ScalarTypes.of(type));
  }

  /** The registers that pass or return a value: one pointer for an aggregate, none for void. */
  static List<Kind> kinds(Type type) {
    return Collections.nCopies(type == VoidType.VOID ? 0 : type.components(), kind(type));
  }

  static List<Operand> zeros(Type type) {
    return Collections.nCopies(kinds(type).size(), Constant.zero(kind(type)));
  }

  static List<Register> registers(CodeBuilder code, Type type) {
    List<Register> components = new ArrayList<>();
    for (Kind kind : kinds(type)) {
      components.add(code.register(kind));
    }
    return components;
  }
}
