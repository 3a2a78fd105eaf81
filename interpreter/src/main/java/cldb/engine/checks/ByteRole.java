package cldb.engine.checks;

import cldb.engine.memory.Allocation;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import org.jspecify.annotations.Nullable;

/** What a byte is for, by the declared type of the memory it lies in. */
enum ByteRole {
  DATA,
  PADDING,
  /** Part of a union, whose shorter members leave bytes unused. */
  IN_UNION;

  static ByteRole of(Allocation allocation, long offset) {
    return of(allocation.type(), offset);
  }

  /** The innermost named member that holds a byte; empty outside structs. */
  static String memberAt(Type type, long offset) {
    if (type instanceof ArrayType array) {
      return memberAt(array.element(), offset);
    }
    StructType.Field field = type instanceof StructType struct ? fieldAt(struct, offset) : null;
    if (field == null) {
      return "";
    }
    String inner = memberAt(field.type(), offset % type.size() - field.offset());
    return inner.isEmpty() ? field.name() : inner;
  }

  /** The memory is taken to repeat the type, as an array or an argument's buffer does. */
  static ByteRole of(Type type, long offset) {
    return switch (type) {
      case ArrayType array -> of(array.element(), offset);
      case VectorType vector ->
          offset % vector.size() < vector.element().size() * vector.components() ? DATA : PADDING;
      case StructType struct when struct.isUnion() -> IN_UNION;
      case StructType struct when struct.size() > 0 -> {
        StructType.Field field = fieldAt(struct, offset);
        yield field == null ? PADDING : of(field.type(), offset % struct.size() - field.offset());
      }
      default -> DATA;
    };
  }

  private static StructType.@Nullable Field fieldAt(StructType struct, long offset) {
    for (StructType.Field field : struct.fields()) {
      long inField = offset % Math.max(struct.size(), 1) - field.offset();
      if (inField >= 0 && inField < field.type().size()) {
        return field;
      }
    }
    return null;
  }
}
