package cldb.frontend.tree;

import java.util.List;

/**
 * The first value of a variable: stores in order, over zeros.
 *
 * <p>A variable that is no array, struct or union has exactly one element, of its own type.
 */
public record Initializer(List<Element> elements) {
  /** Stores a value, which may be a whole vector or struct, at a byte offset in the variable. */
  public record Element(long offset, Expr value) {}

  /** Gives the whole variable one value. */
  public static Initializer of(Expr value) {
    return new Initializer(List.of(new Element(0, value)));
  }
}
