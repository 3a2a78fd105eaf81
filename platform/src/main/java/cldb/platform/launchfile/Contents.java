package cldb.platform.launchfile;

import cldb.frontend.types.Type;
import cldb.platform.data.Elements;
import java.util.List;
import java.util.Optional;

/** What a buffer or an image holds when the launch starts. */
interface Contents {
  /** The attributes that give contents, which exclude each other. */
  List<String> KINDS = List.of("values", "file", "fill", "range", "random", "buffer");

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
  static Contents of(Attribute memory, Type type) {
    if (memory.json().isJsonArray()) {
      return new ListedContents(memory, type);
    }
    String kind = memory.oneOf(KINDS).orElse("");
    for (var pair :
        List.of(
            List.of("min", "random"),
            List.of("max", "random"),
            List.of("offset", "buffer"),
            List.of("channels", "file"))) {
      Attribute stray = memory.member(pair.getFirst());
      if (stray != null && !kind.equals(pair.getLast())) {
        throw stray.error("this goes with \"" + pair.getLast() + "\"");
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
