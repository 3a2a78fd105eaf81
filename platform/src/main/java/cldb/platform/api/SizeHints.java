package cldb.platform.api;

import cldb.frontend.types.ScalarType;
import cldb.frontend.types.StructType;
import cldb.frontend.types.StructType.Field;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import cldb.platform.spec.Words;
import java.util.StringJoiner;

/** The usual reasons why a host's idea of a type's size differs from the kernel's. */
final class SizeHints {
  private static final int MAX_FIELDS = 12;

  private SizeHints() {}

  /** What to add to the message about a value of the wrong size; it may be nothing. */
  static String of(Type type, long given) {
    return switch (type) {
      case VectorType vector when vector.components() == 3 ->
          "; a 3-vector takes the room of four elements, as cl_" + vector + " does";
      case StructType struct when !struct.isUnion() -> layout(struct);
      case ScalarType scalar when scalar == ScalarType.FLOAT && given == Double.BYTES ->
          "; the host may have passed a double";
      case ScalarType _ when given == Long.BYTES ->
          "; the host may have passed a size_t, a long or a cl_mem";
      default -> "";
    };
  }

  private static String layout(StructType struct) {
    StringJoiner fields = new StringJoiner(", ");
    long used = 0;
    boolean hasTriple = false;
    for (Field field : struct.fields()) {
      used += field.type().size();
      hasTriple |= field.type().components() == 3;
    }
    struct.fields().stream()
        .limit(MAX_FIELDS)
        .forEach(
            field ->
                fields.add(field.declared().name() + " " + field.name() + " at " + field.offset()));
    return "; in the kernel it has "
        + fields
        + (struct.fields().size() > MAX_FIELDS ? ", ..." : "")
        + (used < struct.size()
            ? ", with " + Words.bytes(struct.size() - used) + " of padding"
            : "")
        + (hasTriple ? "; a 3-vector takes the room of four elements" : "");
  }
}
