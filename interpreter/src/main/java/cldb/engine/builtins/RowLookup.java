package cldb.engine.builtins;

import cldb.frontend.builtin.BuiltinOverload;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * One pass over the rows of the library, in search of one name. A row reads
 *
 * <pre>{@code
 * if (table.row("fmin", "fmax")) {
 *   table.add(FLOATING, "gentype(gentype, gentype)", expansion);
 * }
 * }</pre>
 *
 * so that nothing is built, not even a lambda, for the names that a program does not use.
 */
final class RowLookup {
  static final String UNARY = "gentype(gentype)";
  static final String BINARY = "gentype(gentype, gentype)";
  static final String TERNARY = "gentype(gentype, gentype, gentype)";

  private final String wanted;
  private final List<BuiltinOverload> overloads = new ArrayList<>();
  private final SortedSet<String> names = new TreeSet<>();

  /** A search for {@code wanted}. The empty name matches no row, and lists them all instead. */
  RowLookup(String wanted) {
    this.wanted = wanted;
  }

  /** The name that is sought, which inside a row is that of the function being declared. */
  String name() {
    return wanted;
  }

  /** Whether rows whose names start this way are worth visiting. */
  boolean section(String prefix) {
    return wanted.isEmpty() || wanted.startsWith(prefix);
  }

  /** Whether the row with these names is the one that is sought. */
  boolean row(String... rowNames) {
    return prefixedRow("", rowNames);
  }

  /** Like {@link #row}, for names that share a prefix. */
  boolean prefixedRow(String prefix, String... rests) {
    if (wanted.isEmpty()) {
      for (String rest : rests) {
        names.add(prefix + rest);
      }
      return false;
    }
    return wanted.startsWith(prefix) && List.of(rests).contains(nameAfter(prefix));
  }

  String nameAfter(String prefix) {
    return wanted.substring(prefix.length());
  }

  /** Declares one overload for each generic type. See {@link Signatures} for the notation. */
  void add(Gentypes gentypes, String signature, Expansion expansion) {
    for (ScalarType element : gentypes.elements()) {
      for (int width : gentypes.widths()) {
        List<Type> types = Signatures.resolve(signature, element, width);
        overloads.add(
            new BuiltinOverload(
                wanted,
                types.getFirst(),
                List.copyOf(types.subList(1, types.size())),
                Signatures.isVariadic(signature),
                expansion));
      }
    }
  }

  /** Declares a function whose signature has no generic type. */
  void add(String signature, Expansion expansion) {
    add(Gentypes.NONE, signature, expansion);
  }

  /** Like {@link #add}, for a function that works on each component by itself. */
  void addComponentwise(Gentypes gentypes, String signature, Componentwise expansion) {
    add(gentypes, signature, expansion);
  }

  void addComponentwise(String signature, Componentwise expansion) {
    add(signature, expansion);
  }

  /** Like {@link #add}, for a function with no result. */
  void addVoid(Gentypes gentypes, String signature, Consumer<BuiltinCall> effect) {
    add(
        gentypes,
        signature,
        call -> {
          effect.accept(call);
          return List.of();
        });
  }

  void addVoid(String signature, Consumer<BuiltinCall> effect) {
    addVoid(Gentypes.NONE, signature, effect);
  }

  /** Declares another function's overload under this row's name. */
  void addAlias(BuiltinOverload other) {
    overloads.add(
        new BuiltinOverload(
            wanted, other.result(), other.parameters(), other.variadic(), other.implementation()));
  }

  List<BuiltinOverload> overloads() {
    return overloads;
  }

  SortedSet<String> names() {
    return names;
  }
}
