package cldb.engine;

import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.engine.memory.SvmAllocation;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import java.util.Comparator;
import java.util.List;

/**
 * One run of a kernel over an NDRange.
 *
 * @param range which gets the schedule that the kernel asks for
 * @param arguments one for each parameter, of the sort that fits it
 * @param svm the shared virtual memory that it may reach, in the order of the addresses
 * @param number its place among the run's launches, from 1
 * @param nth its place among the launches of kernels of its name, from 1
 */
public record Launch(
    Kernel kernel,
    NdRange range,
    List<Argument> arguments,
    List<SvmAllocation> svm,
    long number,
    long nth) {
  public Launch {
    if (arguments.size() != kernel.parameters().size()) {
      throw new IllegalArgumentException(kernel + " does not take " + arguments.size());
    }
    arguments = List.copyOf(arguments);
    svm =
        svm.isEmpty()
            ? List.of()
            : svm.stream().sorted(Comparator.comparingLong(SvmAllocation::address)).toList();
    range = range.under(kernel.schedule());
  }

  /** A launch in a run of only this kernel, with no shared virtual memory. */
  public Launch(Kernel kernel, NdRange range, List<Argument> arguments, long number) {
    this(kernel, range, arguments, List.of(), number, number);
  }

  /** The same launch of other code. */
  public Launch withKernel(Kernel other) {
    return new Launch(other, range, arguments, svm, number, nth);
  }

  /** The index of the first parameter that points to an allocation's start, or -1. */
  public int parameterAt(SvmAllocation allocation) {
    return arguments.indexOf(new Argument.SvmPointer(allocation.address()));
  }

  /** The same, or else the index of the first that points to another of its bytes. */
  public int parameterInto(SvmAllocation allocation) {
    int index = parameterAt(allocation);
    for (int i = 0; index < 0 && i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Argument.SvmPointer(long address)
          && address > allocation.address()
          && address < allocation.end()) {
        index = i;
      }
    }
    return index;
  }

  /** What an allocation holds, as far as an argument that points into it tells. */
  public Type elementOf(SvmAllocation allocation) {
    int first = parameterAt(allocation);
    for (int i = Math.max(0, first); i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Argument.SvmPointer(long address)
          && allocation.holds(address)
          && kernel.parameters().get(i).type() instanceof PointerType pointer
          && (address - allocation.address()) % Math.max(1, pointer.pointee().size()) == 0) {
        return pointer.pointee();
      }
    }
    return ScalarType.UCHAR;
  }

  /** Where the pointer or image parameter at this index points, if it is not null. */
  public long pointer(int index) {
    // Arguments that are the same memory are one allocation, in the first one's slot.
    Argument argument = arguments.get(index);
    if (argument instanceof Argument.SvmPointer(long address)) {
      return address;
    }
    if (argument instanceof Argument.Memory memory) {
      int id = memory.buffer().id();
      return Pointers.start(id != 0 ? id : Pointers.FIRST_ARGUMENT + arguments.indexOf(argument));
    }
    return Pointers.start(Pointers.FIRST_ARGUMENT + index);
  }
}
