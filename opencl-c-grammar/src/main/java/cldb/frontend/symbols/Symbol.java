package cldb.frontend.symbols;

import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.ScalarType;
import java.util.List;

/** What an identifier stands for. */
public sealed interface Symbol {
  /** A variable or parameter. */
  record Named(Variable variable) implements Symbol {}

  /** One function, or the overloads of one name. */
  record Functions(List<FunctionDefinition> overloads) implements Symbol {}

  /** A typedef, or the tag of a struct, union or enum. */
  record TypeName(Qualified type) implements Symbol {}

  /** An enumerator. */
  record Constant(long value, ScalarType type) implements Symbol {}
}
