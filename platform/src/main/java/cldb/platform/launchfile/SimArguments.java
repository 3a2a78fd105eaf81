package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.frontend.tree.Variable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The arguments of a {@code .sim} file, which go by position. */
record SimArguments(List<SimArgument> arguments) implements Arguments {
  @Override
  public List<Argument> bind(ArgumentBinding binding) {
    List<Variable> parameters = binding.kernel.parameters();
    if (arguments.size() != parameters.size()) {
      throw binding.place.error(
          "kernel '%s' has %d parameters, but the file has %d argument headers"
              .formatted(binding.kernel.name(), parameters.size(), arguments.size()));
    }
    return IntStream.range(0, arguments.size())
        .mapToObj(i -> arguments.get(i).bind(parameters.get(i), binding))
        .toList();
  }

  @Override
  public Arguments with(Map<String, Attribute> attributes) {
    Attribute overrides = attributes.get("kernelArgs");
    if (overrides != null && !overrides.members().isEmpty()) {
      throw overrides.error("the arguments of a .sim file cannot be overridden");
    }
    return this;
  }
}
