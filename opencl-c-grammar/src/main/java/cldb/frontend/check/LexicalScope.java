package cldb.frontend.check;

import cldb.frontend.symbols.Symbol;
import cldb.frontend.symbols.Symbols;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Scope;
import cldb.frontend.tree.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scope of a statement: the head of its chain of local names, and its macros' epoch. */
record LexicalScope(
    SourceChecker source, FunctionDefinition function, Symbols.@Nullable Binding newest, int epoch)
    implements Scope {

  @Override
  public List<Variable> variables() {
    Map<String, Variable> visible = new LinkedHashMap<>();
    for (Symbols.Binding binding : Symbols.Binding.chain(newest)) {
      if (!binding.isTag) {
        visible.remove(binding.name);
        if (binding.symbol instanceof Symbol.Named(Variable variable)) {
          visible.put(binding.name, variable);
        }
      }
    }
    return List.copyOf(visible.values());
  }

  @Override
  public Set<String> names() {
    return DebugExpressionChecker.namesIn(this);
  }
}
