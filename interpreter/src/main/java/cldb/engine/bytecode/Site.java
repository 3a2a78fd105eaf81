package cldb.engine.bytecode;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import org.jspecify.annotations.Nullable;

/**
 * Where an instruction came from.
 *
 * @param span what a fault at the instruction underlines, and the line its frame shows
 * @param expression what the instruction helps to compute, for checks that need its type
 */
public record Site(Span span, @Nullable Expr expression) {
  public Site(Span span) {
    this(span, null);
  }
}
