package cldb.frontend.builtin;

import java.util.Collection;
import java.util.List;

/** The built-in functions. Called from any thread. */
public interface BuiltinLibrary {
  /** Every overload of a name; empty when it is not a built-in. Asked only for names in use. */
  List<BuiltinOverload> overloads(String name);

  /** All names. Asked only to suggest one for a misspelling. */
  Collection<String> names();
}
