package cldb.engine.jit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The values that compiled code needs of its launch, such as a buffer's address, each in a slot.
 */
final class Invariants {
  private final Map<List<?>, Integer> slots = new HashMap<>();
  private final List<ToLongFunction<CompiledGroup>> recipes = new ArrayList<>();

  /** The key says all that the recipe depends on. */
  int slot(List<?> key, ToLongFunction<CompiledGroup> recipe) {
    Integer known = slots.putIfAbsent(key, recipes.size());
    if (known != null) {
      return known;
    }
    recipes.add(recipe);
    return recipes.size() - 1;
  }

  long[] evaluate(CompiledGroup group) {
    long[] values = new long[recipes.size()];
    for (int slot = 0; slot < values.length; slot++) {
      values[slot] = recipes.get(slot).applyAsLong(group);
    }
    return values;
  }
}
