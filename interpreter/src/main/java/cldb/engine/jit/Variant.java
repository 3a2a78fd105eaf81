package cldb.engine.jit;

import java.util.List;

/**
 * What the debugger wants compiled into a kernel.
 *
 * @param journals whether writes to buffers go through the launch's journal, and groups note their
 *     footprint
 */
public record Variant(List<Hook> hooks, boolean journals) {
  public static final Variant PLAIN = new Variant(List.of(), false);

  // Written out because a record's own are slow to link, and every launch compares variants.
  @Override
  public boolean equals(Object other) {
    return other instanceof Variant that && journals == that.journals && hooks.equals(that.hooks);
  }

  @Override
  public int hashCode() {
    return hooks.size() * 2 + (journals ? 1 : 0);
  }
}
