package cldb.frontend.builtin;

import cldb.frontend.profile.Profile;
import cldb.frontend.source.Span;
import cldb.frontend.types.Type;
import java.util.Collection;
import java.util.List;

/** The built-in functions. Called from any thread. */
public interface BuiltinLibrary {
  /** Every overload of a name; empty when it is not a built-in. Asked only for names in use. */
  List<BuiltinOverload> overloads(String name);

  /** All names. Asked only to suggest one for a misspelling. */
  Collection<String> names();

  /**
   * Reads the text of an {@code asm} statement, and gives the library's own handle for it.
   *
   * @param operands the types of its outputs, and then of its inputs
   * @throws AssemblyException if it is wrong, or the library cannot run it as that device
   */
  default Object assemble(
      Profile profile, String text, List<Type> operands, int outputs, Span span) {
    throw new AssemblyException("it is not supported");
  }
}
