package cldb.frontend.link;

import cldb.frontend.rules.Places;
import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one function, or one expression of a debugger, calls and may store to. */
public final class Effects {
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

  public void noteCall(FunctionDefinition function, List<Expr> arguments, Span span) {
    calls.putIfAbsent(function, span);
    for (Expr argument : arguments) {
      passesPointers |=
          argument.type() instanceof PointerType || argument.type() instanceof StructType;
    }
  }

  public void noteWrite(Writes reach) {
    if (reach.compareTo(writes) > 0) {
      writes = reach;
    }
  }

  /** Notes a store through a pointer. */
  public void noteWriteThrough(Expr pointer, AddressSpace space) {
    Variable variable = Places.variablePointedAt(pointer);
    boolean own = variable != null && variable.space() == AddressSpace.PRIVATE;
    noteWrite(
        own
            ? Writes.OWN_VARIABLES
            : space == AddressSpace.PRIVATE
                ? Writes.THROUGH_PRIVATE_POINTERS
                : Writes.SHARED_MEMORY);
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
