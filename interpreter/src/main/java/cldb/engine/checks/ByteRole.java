package cldb.engine.checks;

import cldb.engine.memory.Allocation;
import cldb.frontend.types.ArrayType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;

/** What a byte is for, by the declared type of the memory it lies in. */
enum ByteRole {
  DATA,
  PADDING,
  /** Part of a union, whose shorter members leave bytes unused. */
  IN_UNION;

  static ByteRole of(Allocation allocation, long offset) {
    return of(allocation.type(), offset);
  }

  /** The memory is taken to repeat the type, as an array or an argument's buffer does. */
  private static ByteRole of(Type type, long offset) {
    long inside = type.size() == 0 ? 0 : offset % type.size();
    return switch (type) {
      case ArrayType array -> of(array.element(), inside);
      case VectorType vector -> inside < vector.element().size() * vector.lanes() ? DATA : PADDING;
      case StructType struct -> struct.isUnion() ? IN_UNION : inStruct(struct, inside);
      default -> DATA;
    };
  }

  private static ByteRole inStruct(StructType struct, long offset) {
    for (StructType.Field field : struct.fields()) {
      if (offset >= field.offset() && offset < field.offset() + field.type().size()) {
        return of(field.type(), offset - field.offset());
      }
    }
    return PADDING;
  }
}
