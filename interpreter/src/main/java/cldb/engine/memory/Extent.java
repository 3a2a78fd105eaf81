package cldb.engine.memory;

import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;

/** Some bytes in or near an allocation, in the words that reports use for them. */
public record Extent(Allocation allocation, long offset, long size) {
  /** As in "bytes 40..43". */
  public String bytes() {
    return size == 1 ? "byte " + offset : "bytes " + offset + ".." + (offset + size - 1);
  }

  /** As in {@code pixmaps[3].y}. Past its end, an array is taken to go on. */
  public String path() {
    StringBuilder path = new StringBuilder(allocation.name());
    Type type = allocation.type();
    if (allocation.isArgument() && allocation.image() == null) {
      type = new ArrayType(type, 1);
    } else if (!(type instanceof ArrayType) && !allocation.contains(offset, 1)) {
      path.insert(0, "(&").append(')');
      type = new ArrayType(type, 1);
    } else if (type.size() <= size && !(type instanceof ArrayType)) {
      return allocation.name();
    }
    descend(path, type, offset);
    return path.toString();
  }

  private void descend(StringBuilder path, Type type, long start) {
    switch (type) {
      case ArrayType(Type element, long _) when element.size() > 0 -> {
        path.append('[').append(Math.floorDiv(start, element.size())).append(']');
        descendIfPart(path, element, Math.floorMod(start, element.size()));
      }
      case StructType struct -> {
        for (StructType.Field field : struct.fields()) {
          long inside = start - field.offset();
          if (inside >= 0 && inside + size <= field.type().size()) {
            path.append(field.name().isEmpty() ? "" : ".").append(field.name());
            descendIfPart(path, field.type(), inside);
            return;
          }
        }
      }
      case VectorType vector when size == vector.element().size() ->
          path.append('.')
              .append(VectorType.componentName((int) (start / size), vector.components()));
      default -> {}
    }
  }

  private void descendIfPart(StringBuilder path, Type type, long start) {
    if (type.size() > size && start + size <= type.size()) {
      descend(path, type, start);
    }
  }
}
