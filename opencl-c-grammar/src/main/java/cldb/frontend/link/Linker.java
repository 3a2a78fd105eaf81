package cldb.frontend.link;

import cldb.frontend.profile.Profile;
import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.DiagnosticSink;
import cldb.frontend.source.Rejection;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.TranslationUnit;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers the functions and variables of a program's sources. Sources are checked one after another
 * against the same external names, so a call refers to its callee directly and nothing is patched.
 */
public final class Linker {
  private final boolean severalSources;
  private final Map<String, List<FunctionDefinition>> externalFunctions = new HashMap<>();
  private final Map<String, Variable> externalVariables = new HashMap<>();
  private final Map<FunctionDefinition, SideEffects> defined = new LinkedHashMap<>();
  private final Set<Variable> variables = new LinkedHashSet<>();
  private final Map<Variable, Span> usedUndefined = new LinkedHashMap<>();

  public Linker(int sourceCount) {
    severalSources = sourceCount > 1;
  }

  /**
   * Reports recursion, and for an {@code executable} what it uses but lacks. The result leaves out
   * helpers that no kernel needs and that could not run.
   */
  public TranslationUnit finish(
      boolean executable, boolean uniformWorkGroups, Profile profile, DiagnosticSink reporter) {
    CallGraph graph = new CallGraph(defined, reporter);
    List<FunctionDefinition> functions = new ArrayList<>();
    for (FunctionDefinition function : defined.keySet()) {
      Diagnostic missing = graph.missingCallee(function);
      if (missing == null || !executable) {
        functions.add(function);
      } else if (function.isKernel()) {
        reporter.report(missing);
      }
    }
    for (Map.Entry<Variable, Span> use : usedUndefined.entrySet()) {
      if (executable && !variables.contains(use.getKey())) {
        reporter.error(
            "link",
            "variable '" + use.getKey() + "' is declared but never defined",
            use.getValue());
      }
    }
    if (executable && profile.dialect().isNvidias()) {
      ConstantBank.check(defined, profile, reporter);
    }
    return new TranslationUnit(
        List.copyOf(functions), List.copyOf(variables), uniformWorkGroups, profile);
  }

  /** Whether two types are one. Each source has its own copy of a struct from a shared header. */
  public boolean same(Type a, Type b) {
    return a.equals(b)
        || (severalSources && a.size() == b.size() && a.toString().equals(b.toString()));
  }

  /** The functions of a name that other sources can call. The caller adds to the list. */
  public List<FunctionDefinition> externalFunctions(String name) {
    return externalFunctions.computeIfAbsent(name, _ -> new ArrayList<>(1));
  }

  public Map<String, Variable> externalVariables() {
    return externalVariables;
  }

  public void define(FunctionDefinition function, SideEffects effects) {
    defined.put(function, effects);
  }

  public void define(Variable variable) {
    variables.add(variable);
  }

  public void use(Variable variable, Span at) {
    if (!variables.contains(variable)) {
      usedUndefined.putIfAbsent(variable, at);
    }
  }

  public boolean isDefined(Variable variable) {
    return variables.contains(variable);
  }

  /**
   * Whether a debugger's expression may store to the program. Refuses a call that could not run.
   */
  public boolean changesState(SideEffects expression) {
    SideEffects.Writes called = writesOfCalls(expression);
    return expression.writes() != SideEffects.Writes.NOTHING
        || called == SideEffects.Writes.SHARED_MEMORY
        || (called == SideEffects.Writes.THROUGH_PRIVATE_POINTERS && expression.passesPointers());
  }

  private SideEffects.Writes writesOfCalls(SideEffects caller) {
    SideEffects.Writes most = SideEffects.Writes.NOTHING;
    Set<FunctionDefinition> seen = new HashSet<>();
    Deque<SideEffects> pending = new ArrayDeque<>(List.of(caller));
    while (!pending.isEmpty()) {
      for (Map.Entry<FunctionDefinition, Span> call : pending.pop().calls().entrySet()) {
        SideEffects callee = defined.get(call.getKey());
        if (callee == null) {
          throw new Rejection(CallGraph.neverDefined(call.getKey(), call.getValue()));
        }
        if (seen.add(call.getKey())) {
          most = callee.writes().compareTo(most) > 0 ? callee.writes() : most;
          pending.push(callee);
        }
      }
    }
    return most;
  }
}
