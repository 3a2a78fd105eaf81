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
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks the arguments that a kernel has when it is launched, and holds their memory. */
final class LaunchArguments {
  private static final String STILL_MAPPED =
      "is still mapped, so the kernel and the map do not see each other's writes; unmap it first";

  private final Enqueue enqueue;
  private final ClKernel kernel;
  private final List<KernelArgument> checked = new ArrayList<>();

  /** By address. */
  private final SortedMap<Long, ClMemory> svm = new TreeMap<>();

  private LaunchArguments(Enqueue enqueue, ClKernel kernel) {
    this.enqueue = enqueue;
    this.kernel = kernel;
  }

  static LaunchArguments of(Enqueue enqueue, ClKernel kernel) {
    var arguments = new LaunchArguments(enqueue, kernel);
    arguments.check(kernel.arguments());
    for (long address : kernel.svmPointers()) {
      arguments.useSvmAt(address, false);
    }
    return arguments;
  }

  /** One for each parameter. A buffer over SVM has become a pointer into that. */
  List<KernelArgument> each() {
    return checked;
  }

  /** The shared virtual memory that the kernel may reach, in the order of the addresses. */
  List<ClMemory> svm() {
    return List.copyOf(svm.values());
  }

  private void check(List<@Nullable KernelArgument> arguments) {
    for (KernelArgument argument : arguments) {
      int index = checked.size();
      if (argument == null) {
        throw ErrorCode.INVALID_KERNEL_ARGS.because(
            kernel.spell(index) + " was never set" + unsetAfter(index, arguments));
      }
      if (argument instanceof KernelArgument.Memory(ClMemory memory)) {
        checked.add(use(index, memory));
        continue;
      }
      if (argument instanceof KernelArgument.SvmPointer pointer) {
        useSvmAt(pointer.address(), true);
      }
      checked.add(argument);
    }
  }

  /** A pointer to what has been freed since does no harm until the kernel follows it. */
  private void useSvmAt(long address, boolean isArgument) {
    ClMemory memory = kernel.context().svm().find(address);
    if (memory == null || svm.put(memory.svmAddress(), memory) != null) {
      return;
    }
    enqueue.using(memory);
    String reader = "kernel '" + kernel.signature().name() + "'";
    if (memory.backing() != null) {
      enqueue.borrowing(new HostArea(memory.svmAddress(), memory.whole()));
    } else if (memory.mappings().hasWriter()) {
      enqueue.call.warn(reader + " is given " + memory + ", which " + STILL_MAPPED);
    } else {
      // There may be thousands of the others, too many to look at for each launch.
      SvmCalls.warnOfUnmappedWrites(enqueue.call, memory, reader, isArgument);
    }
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
  private KernelArgument use(int index, ClMemory memory) {
    if (memory.isDestroyed()) {
      throw ErrorCode.INVALID_MEM_OBJECT.because(
          subject(index, memory) + "has been released; clSetKernelArg does not retain it");
    }
    enqueue.using(memory);
    ClMemory.HostBacking backing = memory.backing();
    if (backing == null
        && memory.mappings().count() > 0
        && (isOutput(index, memory) || memory.mappings().hasWriter())) {
      enqueue.call.warn(subject(index, memory) + STILL_MAPPED);
    }
    if (memory.svm() != null && memory.image() == null) {
      useSvmAt(memory.svmAddress(), true);
      return new KernelArgument.SvmPointer(memory.svmAddress(), memory.toString());
    }
    if (backing != null) {
      enqueue.borrowing(new HostArea(backing.address(), backing.whole()));
      warnOfSharedBacking(index, memory);
    }
    return new KernelArgument.Memory(memory);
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
