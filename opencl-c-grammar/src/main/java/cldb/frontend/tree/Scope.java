package cldb.frontend.tree;

import java.util.List;
import java.util.Set;

/** The names in force at one point of a function. A debugger's expressions are compiled in it. */
public interface Scope {
  FunctionDefinition function();

  /**
   * The function's parameters and variables (local and static ones too) that can be named here, in
   * order of declaration.
   */
  List<Variable> variables();

  /** Every name usable here but the built-in functions: variables, functions, types and macros. */
  Set<String> names();
}
