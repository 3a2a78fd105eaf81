package cldb.engine.jit;

import java.util.List;
import java.util.Set;

/**
 * What is compiled into a kernel for the debugger, or to run its groups side by side.
 *
 * @param journals whether writes to buffers go through the launch's journal
 * @param tracked the slots of the buffers whose accesses go into the footprint, if there is one
 */
public record Variant(List<Hook> hooks, boolean journals, Set<Integer> tracked) {
  public static final Variant PLAIN = new Variant(List.of(), false);

  public Variant(List<Hook> hooks, boolean journals) {
    this(hooks, journals, Set.of());
  }

  public Variant tracking(Set<Integer> slots) {
    return new Variant(hooks, journals, slots);
  }

  // Every launch looks its variant up, so the hash does not go through the hooks' code.
  @Override
  public boolean equals(Object other) {
    return other instanceof Variant that
        && journals == that.journals
        && hooks.equals(that.hooks)
        && tracked.equals(that.tracked);
  }

  @Override
  public int hashCode() {
    return hooks.size() * 2 + (journals ? 1 : 0);
  }
}
