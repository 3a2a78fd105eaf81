package cldb.frontend.link;

import cldb.frontend.rules.LvalueRules;
import cldb.frontend.rules.Types;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one function, or one expression of a debugger, calls, reads and may store to. */
public final class SideEffects {
  /** What code may store to, from least to most. */
  public enum Writes {
    NOTHING,
    OWN_VARIABLES,
    THROUGH_PRIVATE_POINTERS,
    SHARED_MEMORY
  }

  private final Map<FunctionDefinition, Span> calls = new LinkedHashMap<>();
  private Writes writes = Writes.NOTHING;
  private boolean passesPointers;
  private final Set<Variable> temporaries = new HashSet<>();
  private final Set<Variable> tables = new LinkedHashSet<>();

  /** Notes that the code names a variable. */
  public void noteUse(Variable variable) {
    if (variable.space() == AddressSpace.CONSTANT && Types.isAggregate(variable.type())) {
      tables.add(variable);
    }
  }

  /** The constant arrays and structs that it names. Other constants become part of the code. */
  Set<Variable> tables() {
    return tables;
  }

  /** Notes a variable of a debugger's expression, which ends with it and so is no state. */
  public void noteTemporary(Variable variable) {
    temporaries.add(variable);
  }

  public void noteCall(FunctionDefinition function, List<Expr> arguments, Span span) {
    calls.putIfAbsent(function, span);
    for (Expr argument : arguments) {
      passesPointers |=
          argument.type() instanceof StructType
              || (argument.type() instanceof PointerType
                  && !temporaries.contains(LvalueRules.variablePointedAt(argument)));
    }
  }

  public void noteWrite(Writes reach) {
    if (reach.compareTo(writes) > 0) {
      writes = reach;
    }
  }

  /** Notes a store to a variable, or to a part of it. */
  public void noteWriteTo(Variable variable) {
    if (!temporaries.contains(variable)) {
      noteWrite(
          variable.space() == AddressSpace.PRIVATE ? Writes.OWN_VARIABLES : Writes.SHARED_MEMORY);
    }
  }

  /** Notes a store through a pointer. */
  public void noteWriteThrough(Expr pointer, AddressSpace space) {
    Variable variable = LvalueRules.variablePointedAt(pointer);
    if (variable != null) {
      noteWriteTo(variable);
    } else {
      noteWrite(
          space == AddressSpace.PRIVATE ? Writes.THROUGH_PRIVATE_POINTERS : Writes.SHARED_MEMORY);
    }
  }

  /** Each function that is called, and where it first is. */
  public Map<FunctionDefinition, Span> calls() {
    return Collections.unmodifiableMap(calls);
  }

  Writes writes() {
    return writes;
  }

  /** Whether a call is given a pointer, through which it might change the caller's variables. */
  boolean passesPointers() {
    return passesPointers;
  }
}
