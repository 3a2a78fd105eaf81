package cldb.engine.jit;

import java.util.List;

/**
 * What the debugger wants compiled into a kernel.
 *
 * @param journals whether writes to buffers go through the launch's journal
 */
public record Variant(List<Hook> hooks, boolean journals) {
  public static final Variant PLAIN = new Variant(List.of(), false);
}
