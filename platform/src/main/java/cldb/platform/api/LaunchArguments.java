package cldb.platform.api;

import cldb.platform.log.HostArea;
import cldb.platform.objects.ClKernel;
import cldb.platform.objects.ClMemory;
import cldb.platform.objects.KernelArgument;
import cldb.platform.programs.Parameter;
import cldb.platform.spec.ErrorCode;
import cldb.platform.spec.MemoryFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Checks the arguments that a kernel has when it is launched, and holds their memory. */
final class LaunchArguments {
  private final Enqueue enqueue;
  private final ClKernel kernel;
  private final List<KernelArgument> checked = new ArrayList<>();

  private LaunchArguments(Enqueue enqueue, ClKernel kernel) {
    this.enqueue = enqueue;
    this.kernel = kernel;
  }

  static List<KernelArgument> of(Enqueue enqueue, ClKernel kernel) {
    return new LaunchArguments(enqueue, kernel).check(kernel.arguments());
  }

  private List<KernelArgument> check(List<@Nullable KernelArgument> arguments) {
    for (KernelArgument argument : arguments) {
      int index = checked.size();
      if (argument == null) {
        throw ErrorCode.INVALID_KERNEL_ARGS.because(
            kernel.spell(index) + " was never set" + unsetAfter(index, arguments));
      }
      if (argument instanceof KernelArgument.Memory(ClMemory memory)) {
        use(index, memory);
      }
      checked.add(argument);
    }
    return checked;
  }

  private String unsetAfter(int first, List<@Nullable KernelArgument> arguments) {
    StringJoiner unset = new StringJoiner("', '", "; also unset: '", "'").setEmptyValue("");
    for (int index = first + 1; index < arguments.size(); index++) {
      if (arguments.get(index) == null) {
        unset.add(kernel.signature().parameters().get(index).declaration());
      }
    }
    return unset.toString();
  }

  /**
   * The warnings are for what is undefined, but works on a device that shares the host's memory.
   */
  private void use(int index, ClMemory memory) {
    if (memory.isDestroyed()) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          subject(index, memory) + "has been released; clSetKernelArg does not retain it");
    }
    enqueue.using(memory);
    ClMemory.HostBacking backing = memory.backing();
    if (backing != null) {
      enqueue.borrowing(new HostArea(backing.address(), backing.whole()));
    }
    if (memory.backing() != null) {
      warnOfSharedBacking(index, memory);
    } else if (memory.mappings().count() > 0
        && (isOutput(index, memory) || memory.mappings().hasWriter())) {
      enqueue.call.warn(
          subject(index, memory)
              + "is still mapped, so the kernel and the map do not see each other's writes; unmap"
              + " it first");
    }
  }

  private void warnOfSharedBacking(int index, ClMemory memory) {
    for (int earlier = 0; earlier < index; earlier++) {
      if (checked.get(earlier) instanceof KernelArgument.Memory(ClMemory other)
          && memory.sharesBackingWith(other)
          && (isOutput(index, memory) || isOutput(earlier, other))) {
        enqueue.call.warn(
            subject(index, memory)
                + "was created with CL_MEM_USE_HOST_PTR over the same memory as "
                + other
                + ", so the kernel's writes may be lost; pass one buffer twice, or sub-buffers of"
                + " it");
      }
    }
  }

  private boolean isOutput(int index, ClMemory memory) {
    Parameter parameter = kernel.signature().parameters().get(index);
    return parameter.mayWrite()
        && !parameter.isConst()
        && (memory.flags() & MemoryFlags.READ_ONLY) == 0;
  }

  private String subject(int index, ClMemory memory) {
    return kernel.spell(index) + " is " + memory + ", which ";
  }
}
