package cldb.platform.launchfile;

import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a buffer or an image holds when the launch starts. */
interface InitialContents {
  /** The attributes that give contents, which exclude each other. */
  List<String> KINDS = List.of("values", "file", "fill", "range", "random", "buffer");

  /** Attributes that have a meaning only beside one of the kinds. */
  Map<String, String> COMPANIONS =
      Map.of("min", "random", "max", "random", "offset", "buffer", "channels", "file");

  /** Returns the attributes that give any memory contents of its own, and these others. */
  static List<String> attributesAnd(String... others) {
    return Stream.concat(
            Stream.of("values", "file", "fill", "range", "random", "min", "max"), Stream.of(others))
        .toList();
  }

  /** Fills zeroed memory, or throws if the contents have a size and it is another. */
  void fill(Elements target);

  /** Returns the size, for contents that have their own. */
  default Optional<Long> bytes() {
    return Optional.empty();
  }

  /** Returns the axes of the file that the contents come from, outermost first. */
  default List<Long> shape() {
    return List.of();
  }

  /** Reads the attribute of a buffer or image that gives its contents; there may be none. */
  static InitialContents of(Attribute memory, Type type) {
    if (memory.json().isJsonArray()) {
      return new ListedContents(memory, type);
    }
    String kind = memory.oneOf(KINDS).orElse("");
    for (var member : memory.members().entrySet()) {
      String needed = COMPANIONS.getOrDefault(member.getKey(), kind);
      if (!needed.equals(kind)) {
        throw member.getValue().error("this goes with \"" + needed + "\"");
      }
    }
    Attribute source = memory.optional(kind).orElse(memory);
    return switch (kind) {
      case "values" -> new ListedContents(source, type);
      case "file" -> FileContents.of(memory, source, type);
      case "fill" -> target -> Patterns.fill(source, target);
      case "range" -> target -> Patterns.range(source, target);
      case "random" -> target -> Patterns.random(memory, source, target);
      default -> _ -> {};
    };
  }

  /** Throws unless the contents are as large as their memory. */
  static void checkFit(Attribute source, long bytes, Elements target) {
    long size = target.type().size();
    if (bytes != target.memory().byteSize()) {
      throw source.error(
          "this has %d bytes (%d of %s), but the size is given as %d bytes (%d)"
              .formatted(
                  bytes, bytes / size, target.type(), target.memory().byteSize(), target.count()));
    }
  }
}
