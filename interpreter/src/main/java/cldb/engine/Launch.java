package cldb.engine;

import cldb.engine.memory.NdRange;
import java.util.List;

/**
 * One run of a kernel over an NDRange.
 *
 * @param arguments one for each parameter, of the sort that fits it
 * @param number its place among the host's launches, from 1
 */
public record Launch(Kernel kernel, NdRange range, List<Argument> arguments, long number) {
  public Launch {
    if (arguments.size() != kernel.parameters().size()) {
      throw new IllegalArgumentException(kernel + " does not take " + arguments.size());
    }
    arguments = List.copyOf(arguments);
  }
}
