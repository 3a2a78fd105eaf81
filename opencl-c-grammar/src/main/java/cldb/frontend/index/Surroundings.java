package cldb.frontend.index;

import cldb.frontend.types.Type;
import java.util.List;
import java.util.Optional;

/** The names in force at one place. For one thread. */
public interface Surroundings {
  /** False at file scope, and in a function whose heading has an error. */
  boolean isInFunction();

  /** All that an identifier could mean here, but for built-in functions. Tags are among them. */
  List<Meaning> visible();

  /** The type that an expression would have here; empty if it has an error. */
  Optional<Type> typeOf(String expression);
}
