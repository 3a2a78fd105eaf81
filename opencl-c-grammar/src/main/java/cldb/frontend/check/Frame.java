package cldb.frontend.check;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the code that is being checked belongs to, and what that code has been seen to need. */
final class Frame {
  /** Why code is checked. */
  enum Purpose {
    PROGRAM,
    /** The operand of {@code sizeof} or {@code typeof}, which leaves no trace. */
    TYPE_ONLY,
    /** A debugger's expression, which must not change the program that it looks at. */
    DEBUGGER
  }

  /** What code may store to, from least to most. */
  enum Writes {
    NOTHING,
    OWN_VARIABLES,
    THROUGH_PRIVATE_POINTERS,
    SHARED_MEMORY
  }

  final Purpose purpose;

  /** Null at file scope. */
  final @Nullable FunctionDefinition function;

  final List<Variable> variables = new ArrayList<>();

  /** Each function that is called, and where it first is. */
  final Map<FunctionDefinition, Span> calls = new LinkedHashMap<>();

  final Jumps jumps = new Jumps();
  Writes writes = Writes.NOTHING;

  /** Whether a call is given a pointer, through which it might change this frame. */
  boolean passesPointers;

  boolean hasReturn;

  Frame(Purpose purpose, @Nullable FunctionDefinition function) {
    this.purpose = purpose;
    this.function = function;
  }

  void noteWrite(Writes reach) {
    if (reach.compareTo(writes) > 0) {
      writes = reach;
    }
  }

  /** Notes a store through a pointer. */
  void noteWriteThrough(Expr pointer, AddressSpace space) {
    Variable variable = Places.variablePointedAt(pointer);
    boolean own = variable != null && variable.space() == AddressSpace.PRIVATE;
    noteWrite(
        own
            ? Writes.OWN_VARIABLES
            : space == AddressSpace.PRIVATE
                ? Writes.THROUGH_PRIVATE_POINTERS
                : Writes.SHARED_MEMORY);
  }
}
