package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A launch file's {@code kernelArgs}, and the {@code buffers} that they may share. */
record JsonArguments(Map<String, Attribute> values, Map<String, Attribute> buffers)
    implements Arguments {
  static final JsonArguments NONE = new JsonArguments(Map.of(), Map.of());

  @Override
  public JsonArguments with(Map<String, Attribute> attributes) {
    return new JsonArguments(
        merged(values, attributes, "kernelArgs"), merged(buffers, attributes, "buffers"));
  }

  @Override
  public List<Argument> bind(ArgumentBinding binding) {
    List<Variable> parameters = binding.kernel.parameters();
    List<String> names = parameters.stream().map(Variable::name).toList();
    values.forEach(
        (name, value) -> {
          if (!names.contains(name)) {
            throw value.unknown("argument", name, names);
          }
        });
    var memory = new BufferArguments(binding, this);
    var arguments = new ArrayList<Argument>();
    for (Variable parameter : parameters) {
      Attribute value = values.get(parameter.name());
      if (value == null) {
        throw binding.place.error(
            "kernel '%s' needs a value for %s, such as \"%s\": %s"
                .formatted(
                    binding.kernel.name(),
                    ArgumentBinding.declaration(parameter),
                    parameter.name(),
                    JsonText.inline(new LaunchTemplate(binding.kernel).argument(parameter))));
      }
      arguments.add(
          switch (parameter.type()) {
            case PointerType pointer when pointer.space() == AddressSpace.LOCAL ->
                BufferArguments.local(value, pointer);
            case PointerType pointer -> memory.global(parameter, value, pointer);
            case ImageType image ->
                new ImageArgument(value, image).bind(parameter, binding, memory);
            case OpaqueType _ -> SamplerArgument.read(value);
            default -> {
              byte[] bytes = binding.valueBytes(parameter);
              JsonValues.store(value, parameter.type(), MemorySegment.ofArray(bytes), 0);
              yield new Argument.Value(bytes);
            }
          });
    }
    memory.makeIndirect();
    return arguments;
  }

  @Override
  public List<Attribute> memories() {
    return Stream.concat(values.values().stream(), buffers.values().stream()).toList();
  }

  private static Map<String, Attribute> merged(
      Map<String, Attribute> old, Map<String, Attribute> attributes, String key) {
    var all = new LinkedHashMap<>(old);
    Attribute more = attributes.get(key);
    if (more != null) {
      all.putAll(more.members());
    }
    return all;
  }
}
