package cldb.frontend.check;

import cldb.frontend.profile.Profile;
import cldb.frontend.rules.Errors;
import cldb.frontend.source.Limits;
import cldb.frontend.source.Plural;
import cldb.frontend.source.Span;
import cldb.frontend.source.Spelling;
import cldb.frontend.symbols.Qualified;
import cldb.frontend.syntax.Lexeme;
import cldb.frontend.syntax.OpenClParser.ArgumentContext;
import cldb.frontend.syntax.OpenClParser.AttributeContext;
import cldb.frontend.syntax.OpenClParser.AttributeListContext;
import cldb.frontend.syntax.OpenClParser.ModifierContext;
import cldb.frontend.tree.KernelAttributes;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The storage classes, qualifiers and attributes that stand around a type. */
final class Modifiers {
  /** C's storage classes. */
  enum Storage {
    NONE,
    TYPEDEF,
    EXTERN,
    STATIC
  }

  /** What {@code aligned} with no argument means: the alignment of {@code long16}. */
  private static final int LARGEST_TYPE_ALIGNMENT = 128;

  Storage storage = Storage.NONE;

  private boolean isConst;
  private boolean isVolatile;
  private boolean isRestrict;
  boolean isInline;
  boolean isKernel;
  @Nullable AddressSpace space;
  ImageType.@Nullable Access access;
  boolean packed;
  boolean overloadable;
  int alignment;
  int vectorComponents;
  int vectorBytes;
  private List<Integer> requiredWorkGroupSize = List.of();
  private int requiredSubGroupSize;

  /** The kernel attributes by name, as the API reports them. */
  private Map<String, String> kernelAttributes = Map.of();

  private final SourceChecker source;

  Modifiers(SourceChecker source) {
    this.source = source;
  }

  /** The attributes of one declarator: those of the whole declaration, and then its own. */
  Modifiers plus(List<AttributeListContext> own) {
    if (own.isEmpty()) {
      return this;
    }
    Modifiers all = new Modifiers(source);
    all.storage = storage;
    all.isInline = isInline;
    all.isKernel = isKernel;
    all.packed = packed;
    all.overloadable = overloadable;
    all.alignment = alignment;
    all.requiredWorkGroupSize = requiredWorkGroupSize;
    all.requiredSubGroupSize = requiredSubGroupSize;
    all.kernelAttributes = kernelAttributes;
    own.forEach(all::addAttributes);
    return all;
  }

  Modifiers add(List<ModifierContext> modifiers) {
    for (int i = 0; i < modifiers.size(); i++) {
      add(modifiers.get(i));
    }
    return this;
  }

  Optional<KernelAttributes> kernelAttributes() {
    return kernelAttributes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new KernelAttributes(
                requiredWorkGroupSize,
                requiredSubGroupSize,
                String.join(" ", kernelAttributes.values())));
  }

  Qualified qualify(Qualified type) {
    return type.plus(isConst, isVolatile, isRestrict, space);
  }

  private void addAttributes(AttributeListContext list) {
    for (AttributeContext attribute : list.items) {
      addAttribute(attribute);
    }
  }

  private void add(ModifierContext modifier) {
    String word = modifier.start.getText();
    Span span = Lexeme.span(modifier.start);
    switch (word) {
      case "const" -> isConst = true;
      case "volatile" -> isVolatile = true;
      case "restrict" -> isRestrict = true;
      case "inline" -> isInline = true;
      case "kernel" -> isKernel = true;
      case "typedef" -> setStorage(Storage.TYPEDEF, span);
      case "extern" -> setStorage(Storage.EXTERN, span);
      case "static" -> setStorage(Storage.STATIC, span);
      case "auto", "register" ->
          source.warn("ignored", "OpenCL C has no '" + word + "'; it is ignored", span);
      case "global" -> setSpace(AddressSpace.GLOBAL, span);
      case "local" -> setSpace(AddressSpace.LOCAL, span);
      case "constant" -> setSpace(AddressSpace.CONSTANT, span);
      case "private" -> setSpace(AddressSpace.PRIVATE, span);
      case "generic" -> setSpace(AddressSpace.GENERIC, span);
      case "read_only", "write_only", "read_write" ->
          access = ImageType.Access.valueOf(word.toUpperCase(Locale.ROOT));
      case "pipe" -> throw Errors.unsupported("pipes are not supported", span);
      case "_Alignas" -> align(modifier.alignment);
      default -> addAttributes(modifier.attributes);
    }
  }

  private void setStorage(Storage written, Span span) {
    if (storage != Storage.NONE && storage != written) {
      String both = "'" + written + "' cannot be combined with '" + storage + "'";
      throw Errors.declaration(both.toLowerCase(Locale.ROOT), span);
    }
    storage = written;
  }

  private void setSpace(AddressSpace written, Span span) {
    if (space != null && space != written) {
      throw Errors.declaration("a type cannot be both " + space + " and " + written, span);
    }
    space = written;
  }

  /** Attributes that only guide an optimizer are passed over. */
  private void addAttribute(AttributeContext attribute) {
    String name = attribute.name.getText().replace("__", "");
    switch (name) {
      case "packed" -> packed = true;
      case "overloadable" -> overloadable = true;
      case "aligned" -> {
        if (attribute.args.isEmpty()) {
          alignment = Math.max(alignment, LARGEST_TYPE_ALIGNMENT);
        } else {
          align(arguments(attribute, 1).getFirst());
        }
      }
      case "ext_vector_type" -> vectorComponents = size(arguments(attribute, 1).getFirst());
      case "vector_size" -> vectorBytes = size(arguments(attribute, 1).getFirst());
      case "reqd_work_group_size", "work_group_size_hint" -> {
        List<Integer> sizes = arguments(attribute, 3).stream().map(this::size).toList();
        requiredWorkGroupSize = name.startsWith("reqd") ? sizes : requiredWorkGroupSize;
        noteKernelAttribute(
            name, sizes.stream().map(String::valueOf).collect(Collectors.joining(",")));
      }
      case "intel_reqd_sub_group_size" -> {
        requiredSubGroupSize = size(arguments(attribute, 1).getFirst());
        if (requiredSubGroupSize > Profile.MAX_SUB_GROUP_SIZE) {
          throw Errors.declaration(
              "a sub-group has at most " + Profile.MAX_SUB_GROUP_SIZE + " work-items",
              Lexeme.span(attribute));
        }
        noteKernelAttribute(name, String.valueOf(requiredSubGroupSize));
      }
      case "vec_type_hint" ->
          noteKernelAttribute(
              name, source.expressions.typeOf(arguments(attribute, 1).getFirst()).name());
      case "mode", "address_space", "cleanup" ->
          throw Errors.unsupported(
              "attribute '" + name + "' is not supported", Lexeme.span(attribute));
      default -> {
        if (!Hints.ATTRIBUTES.contains(name)) {
          source.warn(
              "attribute",
              "unknown attribute '"
                  + name
                  + "' is ignored"
                  + Spelling.suggestion(name, Hints.known()),
              Lexeme.span(attribute));
        }
      }
    }
  }

  private void noteKernelAttribute(String name, String arguments) {
    kernelAttributes = new LinkedHashMap<>(kernelAttributes);
    kernelAttributes.put(name, name + "(" + arguments + ")");
  }

  private void align(ArgumentContext argument) {
    int boundary =
        argument.type == null ? size(argument) : source.expressions.typeOf(argument).boundary();
    if (Integer.bitCount(boundary) != 1 || boundary > Limits.ALIGNMENT) {
      throw Errors.declaration(
          "an alignment must be a power of two up to " + Limits.ALIGNMENT, Lexeme.span(argument));
    }
    alignment = Math.max(alignment, boundary);
  }

  private int size(ArgumentContext argument) {
    long value =
        source.constants.integer(source.expressions.check(argument), "this argument").value();
    if (value <= 0 || value > Integer.MAX_VALUE) {
      throw Errors.declaration(
          "this argument must be a positive int, not " + value, Lexeme.span(argument));
    }
    return (int) value;
  }

  private static List<ArgumentContext> arguments(AttributeContext attribute, int count) {
    if (attribute.args.size() != count) {
      throw Errors.declaration(
          "attribute '" + attribute.name.getText() + "' takes " + Plural.of(count, "argument"),
          Lexeme.span(attribute));
    }
    return attribute.args;
  }
}
