package cldb.frontend.tree;

import java.util.List;

/**
 * What a kernel's attributes ask for.
 *
 * @param requiredWorkGroupSize three sizes, or empty
 * @param text the attributes as {@code CL_KERNEL_ATTRIBUTES} gives them
 */
public record KernelAttributes(List<Integer> requiredWorkGroupSize, String text) {
  public static final KernelAttributes NONE = new KernelAttributes(List.of(), "");
}
