package cldb.debugger;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One call on a thread's stack. */
public interface CallFrame {
  /** The plain name of the function or API call. */
  String name();

  /** Empty for the host, and for a work-item that is in no call. */
  Optional<Position> position();

  /** At a stop in the host, writes what there is to show in place of its code. */
  default Optional<Supplier<String>> account() {
    return Optional.empty();
  }

  List<VariableGroup> scopes();

  /** Evaluates OpenCL C in this frame's scope. An expression that changes state is refused. */
  Value evaluate(String expression);

  /** As {@link #evaluate}, but it may assign. The change is part of the history from now on. */
  Value execute(String expression);

  /** The names that can finish the identifier or member at the end of {@code text}. */
  List<String> complete(String text);

  /** The program's own functions that this line calls. */
  List<String> callees();
}
