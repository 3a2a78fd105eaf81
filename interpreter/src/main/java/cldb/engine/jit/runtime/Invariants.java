package cldb.engine.jit.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The values that compiled code needs of its launch, such as a buffer's address, each in a slot.
 */
public final class Invariants {
  private final Map<List<?>, Integer> slots = new HashMap<>();
  private final List<ToLongFunction<CompiledContext>> recipes = new ArrayList<>();

  /** The key says all that the recipe depends on. */
  public int slot(List<?> key, ToLongFunction<CompiledContext> recipe) {
    Integer known = slots.putIfAbsent(key, recipes.size());
    if (known != null) {
      return known;
    }
    recipes.add(recipe);
    return recipes.size() - 1;
  }

  /** The slots by their keys. */
  public Map<List<?>, Integer> slots() {
    return Collections.unmodifiableMap(slots);
  }

  long[] evaluate(CompiledContext group) {
    long[] values = new long[recipes.size()];
    for (int slot = 0; slot < values.length; slot++) {
      values[slot] = recipes.get(slot).applyAsLong(group);
    }
    return values;
  }
}
