package cldb.engine.checks;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Location;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.ResourceException;
import cldb.frontend.source.Span;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Numbers the places where uninitialized values begin. A value's shadow holds such a number. */
final class UnsetOrigins {
  /** The shadow of a value that the program has set. */
  static final int INITIALIZED = 0;

  /** What the shadow of a byte can hold. */
  private static final int LIMIT = UnsetValues.ORIGIN;

  /** Stands for the slot in the origin of a variable. */
  private static final int NO_BUFFER = -1;

  /**
   * A variable that has no value yet, or none any more because its function has returned; or a read
   * of bytes that nobody has written, from the allocation in a slot.
   */
  record Origin(String name, Span span, boolean hasEnded, int slot) {
    String describe() {
      return "'" + name + (hasEnded ? "', whose function has returned," : "'");
    }

    String note(UnwrittenBuffers buffers) {
      if (slot != NO_BUFFER) {
        return "'" + name + "' is read here, but " + buffers.explain(slot);
      }
      return "'" + name + (hasEnded ? "' was declared here" : "' has no value here");
    }

    @Override
    public String toString() {
      return "'" + name + "', line " + span.place().line();
    }
  }

  /** Local memory, which every work-group gets anew with no value. */
  record LocalMemory(long pointer, int origin) {}

  private final List<Origin> origins = new ArrayList<>();
  private final Map<Origin, Integer> numbers = new HashMap<>();
  private final List<LocalMemory> localMemory = new ArrayList<>();

  int add(String name, Span span) {
    return add(new Origin(name, span, false, NO_BUFFER));
  }

  int addEnded(Variable variable) {
    return add(new Origin(variable.name(), variable.span(), true, NO_BUFFER));
  }

  /** Unlike the others, these are added as launches run. */
  int addRead(Allocation buffer, Span span) {
    return add(new Origin(buffer.name(), span, false, buffer.slot()));
  }

  private synchronized int add(Origin origin) {
    Integer known = numbers.get(origin);
    if (known != null) {
      return known;
    }
    if (origins.size() == LIMIT) {
      throw new ResourceException(
          "the check for uninitialized values follows at most " + LIMIT + " variables in a kernel");
    }
    origins.add(origin);
    numbers.put(origin, origins.size());
    return origins.size();
  }

  synchronized Origin get(int shadow) {
    return origins.get((shadow & UnsetValues.ORIGIN) - 1);
  }

  List<LocalMemory> localMemory() {
    return localMemory;
  }

  /** Adds the kernel's local arguments, and the local variables of all that it reaches. */
  void addLocalMemory(Function kernel) {
    List<Variable> parameters = Objects.requireNonNull(kernel.definition()).parameters();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).type() instanceof PointerType pointer
          && pointer.space() == AddressSpace.LOCAL) {
        addLocalMemory(Pointers.start(Pointers.FIRST_ARGUMENT + i), parameters.get(i));
      }
    }
    for (Function function : kernel.reachable()) {
      FunctionDefinition definition = function.definition();
      for (Variable variable :
          definition == null ? List.<Variable>of() : definition.body().variables()) {
        if (variable.space() == AddressSpace.LOCAL
            && function.locate(variable) instanceof Location.InMemory memory) {
          addLocalMemory(memory.variable().pointer().bits(), variable);
        }
      }
    }
  }

  private void addLocalMemory(long pointer, Variable variable) {
    localMemory.add(new LocalMemory(pointer, add(variable.name(), variable.span())));
  }
}
