package cldb.frontend.types;

/**
 * The type of a variable or member, with what its declaration says beyond the bare type.
 *
 * @param isConst whether the object itself is const; a pointee's qualifiers are in its pointer type
 * @param name the type as argument info gives it: typedef names kept, no qualifiers and no spaces
 *     before stars, as in {@code real4*}
 */
public record DeclaredType(
    Type type, boolean isConst, boolean isVolatile, boolean isRestrict, String name) {

  /** An unqualified type under its own name. */
  public static DeclaredType of(Type type) {
    return new DeclaredType(type, false, false, false, type.toString());
  }
}
