package cldb.platform.launchfile;

import cldb.engine.Argument;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.ScalarType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.platform.data.Elements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes the buffers of one launch, each once, however many arguments share it. */
final class BufferArguments {
  static final List<String> ATTRIBUTES =
      InitialContents.attributesAnd(
          "count",
          "bytes",
          "buffer",
          "offset",
          "type",
          "channels",
          "access",
          StoredPointers.ID,
          StoredPointers.ADDRESS,
          "print",
          "save",
          "shape");

  static final List<String> LOCAL_ATTRIBUTES = List.of("count", "bytes", "type");

  /** A buffer, and the shape of the file that it came from, if that has one. */
  private record Made(Buffer buffer, List<Long> shape) {}

  private final ArgumentBinding binding;
  private final JsonArguments arguments;
  private final Map<String, Made> made = new HashMap<>();
  private final Set<String> inTheMaking = new HashSet<>();

  BufferArguments(ArgumentBinding binding, JsonArguments arguments) {
    this.binding = binding;
    this.arguments = arguments;
  }

  static Argument local(Attribute value, PointerType pointer) {
    String example = "the size of local memory, such as { \"count\": 256 }";
    if (!value.json().isJsonObject()) {
      throw value.expected(example);
    }
    value.allowOnly(LOCAL_ATTRIBUTES, "attribute of local memory");
    return new Argument.LocalMemory(
        statedBytes(value, elementType(value, pointer.pointee()))
            .orElseThrow(() -> value.error("give " + example)));
  }

  Argument global(Variable parameter, Attribute value, PointerType pointer) {
    if (value.json().isJsonNull()) {
      return new Argument.NullPointer();
    }
    Attribute address = value.member(StoredPointers.ADDRESS);
    if (address != null && value.members().size() == 1) {
      return new Argument.SvmPointer(binding.address(address));
    }
    Type type = elementType(value, pointer.pointee());
    Made own = make(parameter.name(), value, type);
    var elements = new Elements(type, own.buffer.segment());
    binding.addMemory(parameter, elements);
    Outputs.ofBuffer(value, parameter.name(), elements, own.shape, binding);
    return binding
        .addressOf(own.buffer)
        .<Argument>map(Argument.SvmPointer::new)
        .orElseGet(() -> new Argument.Memory(own.buffer, accessOf(value)));
  }

  private static Access accessOf(Attribute value) {
    return value.optional("access").map(it -> it.choice(Access.values())).orElse(Access.READ_WRITE);
  }

  /** Makes the entries of {@code buffers} that no argument names, but that pointers lead to. */
  void makeIndirect() {
    arguments
        .buffers()
        .forEach(
            (name, value) -> {
              if (value.member(StoredPointers.ID) != null
                  || value.member(StoredPointers.ADDRESS) != null) {
                make(name, value, elementType(value, ScalarType.UCHAR));
              }
            });
  }

  /** Returns the part of another buffer that {@code buffer} and {@code offset} ask for. */
  Buffer shared(Attribute value, Attribute name, Optional<Long> bytes) {
    Buffer whole = named(name);
    long offset = value.optional("offset").map(it -> it.integer(0)).orElse(0L);
    long size = bytes.orElse(whole.size() - offset);
    if (offset >= whole.size() || size > whole.size() - offset) {
      throw value.error(
          "%d bytes at offset %d do not lie inside '%s', which has %d"
              .formatted(Math.max(size, 1), offset, name.text(), whole.size()));
    }
    return size == whole.size() ? whole : whole.slice(offset, size);
  }

  private Buffer named(Attribute name) {
    Attribute spare = arguments.buffers().get(name.text());
    if (spare != null) {
      return make(name.text(), spare, elementType(spare, ScalarType.UCHAR)).buffer;
    }
    var known = new ArrayList<>(arguments.buffers().keySet());
    for (Variable parameter : binding.kernel.parameters()) {
      Attribute value = arguments.values().get(parameter.name());
      if (parameter.type() instanceof PointerType pointer && value != null) {
        if (parameter.name().equals(name.text())) {
          return make(name.text(), value, elementType(value, pointer.pointee())).buffer;
        }
        known.add(parameter.name());
      }
    }
    throw name.unknown("buffer", name.text(), known);
  }

  private Made make(String name, Attribute value, Type type) {
    Made known = made.get(value.path());
    if (known != null) {
      return known;
    }
    if (!inTheMaking.add(value.path())) {
      throw value.error("this buffer is defined by itself");
    }
    if (value.json().isJsonObject()) {
      value.allowOnly(ATTRIBUTES, "attribute");
    } else if (!value.json().isJsonArray()) {
      throw value.expected("a buffer, such as { \"count\": 1024 } or { \"file\": \"data.npy\" }");
    }
    value.oneOf(List.of(StoredPointers.ADDRESS, "buffer"));
    value.oneOf(List.of(StoredPointers.ADDRESS, StoredPointers.ID));
    Made fresh = create(value, type);
    Attribute address = value.member(StoredPointers.ADDRESS);
    if (address != null) {
      binding.share(name, fresh.buffer, address, accessOf(value));
    }
    Attribute id = value.member(StoredPointers.ID);
    if (id != null) {
      fresh = new Made(binding.identify(name, fresh.buffer, id, accessOf(value)), fresh.shape);
    }
    made.put(value.path(), fresh);
    return fresh;
  }

  private Made create(Attribute value, Type type) {
    Optional<Long> stated = statedBytes(value, type);
    InitialContents contents = InitialContents.of(value, type);
    Attribute other = value.member("buffer");
    if (other != null) {
      return new Made(shared(value, other, stated), List.of());
    }
    long bytes =
        stated
            .or(contents::bytes)
            .orElseThrow(() -> value.error("give \"count\", \"values\" or \"file\""));
    Buffer buffer = binding.allocate(bytes, value::error);
    contents.fill(new Elements(type, buffer.segment()));
    return new Made(buffer, contents.shape());
  }

  private static Optional<Long> statedBytes(Attribute value, Type type) {
    return value
        .oneOf(List.of("count", "bytes"))
        .flatMap(
            key ->
                value
                    .optional(key)
                    .map(size -> bytesOf(size.integer(1), key.equals("count") ? type.size() : 1)));
  }

  /** Saturates, so that an absurd size is refused where memory is asked for. */
  static long bytesOf(long count, long size) {
    return count > Long.MAX_VALUE / size ? Long.MAX_VALUE : count * size;
  }

  private static Type elementType(Attribute value, Type declared) {
    Attribute name = value.member("type");
    if (name == null) {
      return Elements.sized(declared);
    }
    return Optional.ofNullable(elementTypes().get(name.text()))
        .orElseThrow(() -> name.expected("a scalar or vector type, such as \"float4\""));
  }

  /** What the attribute {@code type} may name. */
  static Map<String, Type> elementTypes() {
    Map<String, Type> types = new LinkedHashMap<>();
    for (ScalarType scalar : ScalarType.values()) {
      types.put(scalar.toString(), scalar);
      for (int components : VectorType.WIDTHS) {
        types.put(scalar.toString() + components, scalar.withComponents(components));
      }
    }
    return types;
  }
}
