package cldb.platform.launchfile;

import cldb.engine.builtins.image.ChannelOrder;
import cldb.engine.builtins.image.ChannelType;
import cldb.engine.builtins.image.Sampler;
import cldb.engine.memory.Access;
import cldb.frontend.tree.FunctionDefinition;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.EnumType;
import cldb.frontend.types.ImageType;
import cldb.frontend.types.OpaqueType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VoidType;
import cldb.platform.data.Member;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a launch file may use at each place, for an editor to check and to complete. */
public final class LaunchNames {
  /**
   * What may stand at one place.
   *
   * @param detail what it is in the kernel, or empty
   * @param example JSON to start from, with {@code $1} where the user must type
   * @param keys null where no object is expected, or where its names are not known
   * @param words null where a string is no name
   * @param inArray null where an array holds the same
   */
  public record Slot(
      String detail,
      String example,
      @Nullable Supplier<Keys> keys,
      @Nullable Words words,
      @Nullable Slot inArray) {
    private static final Slot FREE = new Slot("", "$1", null, null, null);

    /** What may stand in each element of an array here. */
    public Slot element() {
      return inArray == null ? this : inArray;
    }

    private static Slot object(String noun, Map<String, Slot> known) {
      return object(() -> new Keys(noun, known, _ -> null));
    }

    private static Slot object(Supplier<Keys> keys) {
      return new Slot("", "{ $1 }", keys, null, null);
    }

    private static Slot word(
        String noun, Collection<String> known, Predicate<String> alsoAccepted) {
      return new Slot("", "\"$1\"", null, new Words(noun, List.copyOf(known), alsoAccepted), null);
    }

    private Slot shown(String as, String startingWith) {
      return new Slot(as, startingWith, keys, words, inArray);
    }
  }

  /** An object's members; {@code others} tells of the names that are allowed but not offered. */
  public record Keys(
      String noun, Map<String, Slot> known, Function<String, @Nullable Slot> others) {
    /** Null for a name that is not allowed. */
    public @Nullable Slot slotOf(String name) {
      return known.containsKey(name) ? known.get(name) : others.apply(name);
    }
  }

  /** The strings that are expected, and a test for their other spellings. */
  public record Words(String noun, List<String> known, Predicate<String> alsoAccepted) {}

  private static final Slot ELEMENT_TYPE =
      Slot.word("type", BufferArguments.elementTypes().keySet(), _ -> false);

  private final List<String> buffers;

  /** {@code buffers} are the names that the file gives to its arguments and shared buffers. */
  public LaunchNames(List<String> buffers) {
    this.buffers = buffers;
  }

  /** The message for a name that is not among the known ones. */
  public static String unknown(String noun, String name, Collection<String> known) {
    return Attribute.describeUnknown(noun, name, known);
  }

  /** Throws if a text is not the JSON that a launch file must be. */
  public static void requireJson(String text, Path file) {
    JsonDocument.parse(text, file);
  }

  /**
   * The whole file. What the program does not tell is left unchecked.
   *
   * @param isWhole whether the program is sure to have no other kernels and variables
   */
  public Slot root(
      List<String> kernels,
      @Nullable FunctionDefinition kernel,
      List<Variable> variables,
      boolean isWhole) {
    Map<String, Slot> top = free(LaunchFile.ATTRIBUTES);
    top.put("link", Slot.object("attribute", free(LaunchConfig.LINK_ATTRIBUTES)));
    Slot shared = memory(BufferArguments.ATTRIBUTES, VoidType.VOID);
    top.put("buffers", Slot.object(() -> new Keys("buffer", Map.of(), _ -> shared)));
    top.put("kernel", Slot.word("kernel", kernels, _ -> !isWhole));
    top.put(
        LaunchConfig.LIKE,
        Slot.word(
            "profile",
            ProfileFile.VENDORS,
            text ->
                !text.matches("\\w*")
                    || ProfileFile.VENDORS.contains(text.toLowerCase(Locale.ROOT))));
    if (kernel != null) {
      Map<String, Slot> arguments = new LinkedHashMap<>();
      for (Variable parameter : kernel.parameters()) {
        Slot slot = argument(parameter.type());
        arguments.put(parameter.name(), slot.shown(parameter.type().toString(), slot.example));
      }
      top.put("kernelArgs", Slot.object("argument", arguments));
    }
    Map<String, Slot> named = new LinkedHashMap<>();
    ProgramVariables.byName(variables)
        .forEach(
            (name, it) ->
                named.put(
                    name,
                    memory(InitialContents.attributesAnd(), it.type())
                        .shown(it.type().toString(), "$1")));
    top.put(
        ProgramVariables.ATTRIBUTE,
        Slot.object(
            () ->
                new Keys(
                    "program-scope variable",
                    named,
                    name ->
                        !isWhole || name.startsWith(ProgramVariables.UNNAMED) ? Slot.FREE : null)));
    return Slot.object(
        () ->
            new Keys(
                "attribute", top, name -> LaunchFile.IGNORED.contains(name) ? Slot.FREE : null));
  }

  private Slot argument(Type type) {
    return switch (type) {
      case PointerType pointer when pointer.space() == AddressSpace.LOCAL ->
          Slot.object("attribute of local memory", free(BufferArguments.LOCAL_ATTRIBUTES))
              .shown("", "{ \"count\": $1 }");
      case PointerType pointer -> memory(BufferArguments.ATTRIBUTES, pointer.pointee());
      case ImageType _ ->
          memory(ImageArgument.ATTRIBUTES, VoidType.VOID).shown("", "{ \"file\": \"$1\" }");
      case OpaqueType _ -> {
        Map<String, Slot> sampler = free(SamplerArgument.ATTRIBUTES);
        sampler.put("addressing", choice(Sampler.Addressing.values()));
        sampler.put("filter", choice(Sampler.Filter.values()));
        yield Slot.object("attribute", sampler);
      }
      default -> value(type);
    };
  }

  /** An object of attributes, or an array of the elements themselves. */
  private Slot memory(List<String> attributes, Type element) {
    Map<String, Slot> known = free(attributes);
    known.replace("values", value(element));
    known.replace("fill", value(element));
    known.replace("buffer", Slot.word("buffer", buffers, _ -> false));
    known.replace("access", choice(Access.values()));
    known.replace("channelOrder", choice(ChannelOrder.values()));
    known.replace("channelType", choice(ChannelType.values()));
    return new Slot(
        "", "{ \"count\": $1 }", Slot.object("attribute", known).keys, null, value(element));
  }

  private static Slot value(Type type) {
    return switch (type) {
      case ArrayType array -> value(array.innermost());
      case StructType struct -> Slot.object(() -> fields(struct));
      case EnumType enumeration ->
          Slot.word(
              "enumerator",
              enumeration.enumerators().stream().map(EnumType.Enumerator::name).toList(),
              text -> text.startsWith(JsonValues.BYTES) || Numerals.integer(text).isPresent());
      default -> Slot.FREE;
    };
  }

  private static Keys fields(StructType struct) {
    Map<String, Slot> fields = new LinkedHashMap<>();
    for (Member field : Member.named(struct)) {
      Slot slot = value(field.type());
      fields.put(field.selector().substring(1), slot.shown(field.type().toString(), slot.example));
    }
    return new Keys("field", fields, _ -> null);
  }

  private static Slot choice(Enum<?>[] constants) {
    List<String> names = Stream.of(constants).map(Attribute::nameOf).toList();
    return Slot.word("value", names, text -> names.contains(Attribute.plainChoice(text)));
  }

  private static Map<String, Slot> free(List<String> names) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    names.forEach(name -> slots.put(name, name.equals("type") ? ELEMENT_TYPE : Slot.FREE));
    return slots;
  }
}
