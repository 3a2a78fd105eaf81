package cldb.debugger;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One call on a thread's stack. */
public interface CallFrame {
  /** The plain name of the function or API call. */
  String name();

  /** Empty where there is no source, and for a work-item that is in no call. */
  Optional<Position> position();

  /** Where the position is in a host's string, the line of the text that was built from it. */
  default Optional<String> builtLine() {
    return Optional.empty();
  }

  /** Whether this is a function of the host program. */
  default boolean isInHost() {
    return false;
  }

  /** Whether this is code that the user has only installed, such as PyOpenCL's. */
  default boolean isLibraryCode() {
    return false;
  }

  /** At a stop in the host, writes what there is to show in place of its code. */
  default Optional<Supplier<String>> account() {
    return Optional.empty();
  }

  /** None outside a kernel. */
  default List<VariableGroup> scopes() {
    return List.of();
  }

  /** Evaluates OpenCL C in this frame's scope. An expression that changes state is refused. */
  Value evaluate(String expression);

  /** As {@link #evaluate}, but it may assign. The change is part of the history from now on. */
  default Value execute(String expression) {
    return evaluate(expression);
  }

  /** The names that can finish the identifier or member at the end of {@code text}. */
  default List<String> complete(String text) {
    return List.of();
  }

  /** The program's own functions that this line calls. */
  default List<String> callees() {
    return List.of();
  }
}
