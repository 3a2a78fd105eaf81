package cldb.frontend.tree;

import java.util.List;

/**
 * A watch, condition or console expression. {@code @(x, y, z)} has become calls of {@code
 * get_global_id}.
 *
 * @param value an {@link Expr.Load} where the text names a place, even an array
 * @param variables the temporaries and string literals that it adds to the program's variables
 * @param changesState whether it assigns, or calls something that may write outside its own frame
 */
public record DebugExpression(Expr value, List<Variable> variables, boolean changesState) {}
