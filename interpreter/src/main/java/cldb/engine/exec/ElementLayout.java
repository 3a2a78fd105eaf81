package cldb.engine.exec;

import cldb.engine.memory.Allocation;
import cldb.frontend.source.Plural;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Tells how the structs of an array lie in memory, since hosts often lay them out otherwise. */
final class ElementLayout {
  private static final int MAX_GAPS = 4;

  /** Each gap, in words. */
  private final List<String> gaps = new ArrayList<>();

  private ElementLayout() {}

  /** The end of a sentence about an overrun; empty unless the allocation is an array of structs. */
  static String explain(Allocation allocation) {
    Type type = allocation.type();
    boolean isArray = type instanceof ArrayType || allocation.isArgument();
    Type element = type instanceof ArrayType array ? array.innermost() : type;
    if (!isArray || !(element instanceof StructType struct) || struct.size() == 0) {
      return "";
    }
    ElementLayout layout = new ElementLayout();
    layout.addGaps(struct, 0, "");
    List<String> gaps = layout.gaps;
    return "; each '%s' takes %s, with %s%s"
        .formatted(
            struct,
            Plural.bytes(struct.size()),
            gaps.isEmpty()
                ? "no padding"
                : "padding at "
                    + String.join(", ", gaps.subList(0, Math.min(gaps.size(), MAX_GAPS))),
            gaps.size() > MAX_GAPS ? " and more" : "");
  }

  /** Of an array it tells the first element's. */
  private void addGaps(Type type, long start, String path) {
    if (gaps.size() > MAX_GAPS) {
      return;
    }
    switch (type) {
      case VectorType vector when vector.components() == 3 ->
          add(
              start + 3 * vector.element().size(),
              start + vector.size(),
              "'" + path + "' is a " + vector + ", which takes the room of four");
      case ArrayType array when array.size() > 0 -> addGaps(array.element(), start, path + "[0]");
      case StructType struct -> addMembers(struct, start, path);
      default -> {}
    }
  }

  private void addMembers(StructType struct, long start, String path) {
    long end = start;
    String last = path;
    for (StructType.Field field : struct.fields()) {
      long at = start + field.offset();
      add(end, at, "after '" + last + "'");
      String name = path + (path.isEmpty() || field.name().isEmpty() ? "" : ".") + field.name();
      if (!struct.isUnion()) {
        addGaps(field.type(), at, name);
      }
      if (at + field.type().size() >= end) {
        end = at + field.type().size();
        last = name.isEmpty() ? field.type().toString() : name;
      }
    }
    add(end, start + struct.size(), "after '" + last + "'");
  }

  private void add(long start, long end, String why) {
    if (start < end) {
      String bytes = end - start == 1 ? "byte " + start : "bytes " + start + ".." + (end - 1);
      gaps.add(bytes + " (" + why + ")");
    }
  }
}
