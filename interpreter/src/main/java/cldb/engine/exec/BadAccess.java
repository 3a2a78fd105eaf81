package cldb.engine.exec;

import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.frontend.source.Span;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import org.jspecify.annotations.Nullable;

/** Puts a faulty memory access into the source's terms. */
public record BadAccess(@Nullable Allocation allocation, long pointer, long size, boolean isWrite) {
  private static final int LONGEST_QUOTE = 80;

  /** A stray pointer has no allocation to name, so the source's words for the access stand in. */
  String explain(CheckKind kind, int alignment, Span place) {
    String written = place.text().replaceAll("\\s+", " ");
    boolean quotes = allocation == null && written.length() <= LONGEST_QUOTE;
    return explain(kind, alignment) + (quotes ? ", in '" + written + "'" : "");
  }

  public String explain(CheckKind kind, int alignment) {
    String verb = isWrite ? "write" : "read";
    if (allocation == null) {
      return verb + " of " + bytes(size) + " through " + strayPointer();
    }
    long offset = Pointers.offset(pointer);
    String range = size == 1 ? "byte " + offset : "bytes " + offset + ".." + (offset + size - 1);
    String access =
        "%s %s %s (%s) ".formatted(verb, isWrite ? "to" : "of", path(allocation, offset), range);
    String whole = allocation.describe();
    return access
        + switch (kind) {
          case MISALIGNED -> "of " + whole + " is not aligned to " + bytes(alignment);
          case READ_ONLY -> "is not allowed: " + whole + " is " + restriction(allocation);
          default -> "is outside " + whole + ", which has " + bytes(allocation.size());
        };
  }

  private String restriction(Allocation target) {
    if (!isWrite) {
      return "write-only";
    }
    return target.space() == AddressSpace.CONSTANT ? "constant" : "read-only";
  }

  private String strayPointer() {
    if (Pointers.isNull(pointer)) {
      return pointer == 0 ? "a null pointer" : "a null pointer plus " + bytes(pointer);
    }
    return Pointers.id(pointer) == Pointers.id(Pointers.POISON)
        ? "a pointer that arithmetic has moved far outside its memory"
        : "the pointer 0x"
            + Long.toHexString(pointer)
            + ", which points to no memory of this launch";
  }

  private static String bytes(long count) {
    return count + (count == 1 ? " byte" : " bytes");
  }

  /** As in {@code pixmaps[3].y}. Past its end, an array is taken to go on. */
  private String path(Allocation target, long offset) {
    StringBuilder path = new StringBuilder(target.name());
    Type type = target.type();
    if (target.isArgument() && target.image() == null) {
      type = new ArrayType(type, 1);
    } else if (!(type instanceof ArrayType) && !target.contains(offset, 1)) {
      path.insert(0, "(&").append(')');
      type = new ArrayType(type, 1);
    } else if (type.size() <= size && !(type instanceof ArrayType)) {
      return target.name();
    }
    descend(path, type, offset);
    return path.toString();
  }

  private void descend(StringBuilder path, Type type, long offset) {
    switch (type) {
      case ArrayType(Type element, long _) when element.size() > 0 -> {
        path.append('[').append(Math.floorDiv(offset, element.size())).append(']');
        descendIfPart(path, element, Math.floorMod(offset, element.size()));
      }
      case StructType struct -> {
        for (StructType.Field field : struct.fields()) {
          long inside = offset - field.offset();
          if (inside >= 0 && inside + size <= field.type().size()) {
            path.append(field.name().isEmpty() ? "" : ".").append(field.name());
            descendIfPart(path, field.type(), inside);
            return;
          }
        }
      }
      case VectorType vector when size == vector.element().size() -> {
        int lane = (int) (offset / size);
        path.append(
            vector.lanes() <= 4 ? "." + "xyzw".charAt(lane) : ".s" + Integer.toHexString(lane));
      }
      default -> {}
    }
  }

  private void descendIfPart(StringBuilder path, Type type, long offset) {
    if (type.size() > size && offset + size <= type.size()) {
      descend(path, type, offset);
    }
  }
}
