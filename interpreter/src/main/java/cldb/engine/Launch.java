package cldb.engine;

import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import java.util.List;

/**
 * One run of a kernel over an NDRange.
 *
 * @param range which gets the schedule that the kernel asks for
 * @param arguments one for each parameter, of the sort that fits it
 * @param number its place among the run's launches, from 1
 * @param nth its place among the launches of kernels of its name, from 1
 */
public record Launch(
    Kernel kernel, NdRange range, List<Argument> arguments, long number, long nth) {
  public Launch {
    if (arguments.size() != kernel.parameters().size()) {
      throw new IllegalArgumentException(kernel + " does not take " + arguments.size());
    }
    arguments = List.copyOf(arguments);
    range = range.under(kernel.schedule());
  }

  /** A launch in a run of only this kernel. */
  public Launch(Kernel kernel, NdRange range, List<Argument> arguments, long number) {
    this(kernel, range, arguments, number, number);
  }

  /** Where the pointer or image parameter at this index points, if it is not null. */
  public long pointer(int index) {
    // Arguments that are the same memory are one allocation, in the first one's slot.
    Argument argument = arguments.get(index);
    if (argument instanceof Argument.Memory memory) {
      int id = memory.buffer().id();
      return Pointers.start(id != 0 ? id : Pointers.FIRST_ARGUMENT + arguments.indexOf(argument));
    }
    return Pointers.start(Pointers.FIRST_ARGUMENT + index);
  }
}
