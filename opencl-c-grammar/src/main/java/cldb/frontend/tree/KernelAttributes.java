package cldb.frontend.tree;

import java.util.List;

/**
 * What a kernel's attributes ask for.
 *
 * @param requiredWorkGroupSize three sizes, or empty
 * @param requiredSubGroupSize or 0
 * @param text the attributes as {@code CL_KERNEL_ATTRIBUTES} gives them
 */
public record KernelAttributes(
    List<Integer> requiredWorkGroupSize, int requiredSubGroupSize, String text) {
  static final KernelAttributes NONE = new KernelAttributes(List.of(), 0, "");
}
