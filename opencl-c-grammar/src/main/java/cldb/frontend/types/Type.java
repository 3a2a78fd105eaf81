package cldb.frontend.types;

/**
 * An unqualified type, with typedefs resolved. Types compare with {@code equals}, and {@code
 * toString} gives their OpenCL C spelling.
 */
public sealed interface Type
    permits VoidType,
        ScalarType,
        VectorType,
        PointerType,
        ArrayType,
        StructType,
        EnumType,
        ImageType,
        OpaqueType,
        AtomicType {

  /** Size in bytes; 0 for a type that is not complete. */
  long size();

  /** Alignment in bytes. */
  int alignment();

  /** Whether the size is known. */
  default boolean isComplete() {
    return true;
  }

  /** The scalar that holds an enum or an atomic; any other type itself. */
  default Type representation() {
    return this;
  }

  /** The type of a vector's components; the {@link #representation} of anything else. */
  default Type componentType() {
    return representation();
  }

  /** The width of a vector; 1 for anything else. */
  default int components() {
    return 1;
  }
}
