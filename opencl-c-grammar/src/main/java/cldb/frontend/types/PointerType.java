package cldb.frontend.types;

import org.jspecify.annotations.Nullable;

/**
 * A 64-bit pointer. The address space and the qualifiers are those of the pointee.
 *
 * @param promised the alignment that a typedef gives the pointee, or 0; it makes no other type
 */
public record PointerType(
    Type pointee, AddressSpace space, boolean isConst, boolean isVolatile, int promised)
    implements Type {
  /** A pointer to something with its natural alignment. */
  public PointerType(Type pointee, AddressSpace space, boolean isConst, boolean isVolatile) {
    this(pointee, space, isConst, isVolatile, 0);
  }

  /** A pointer to something unqualified. */
  public PointerType(Type pointee, AddressSpace space) {
    this(pointee, space, false, false);
  }

  /** The alignment that an access through this pointer needs. */
  public int pointeeAlignment() {
    return promised == 0 ? pointee.alignment() : Math.min(promised, pointee.alignment());
  }

  /** The bytes that adding 1 moves this pointer by; 1 for a pointer to void. */
  public long stride() {
    return pointee == VoidType.VOID ? 1 : pointee.size();
  }

  @Override
  public long size() {
    return Long.BYTES;
  }

  @Override
  public int alignment() {
    return Long.BYTES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PointerType that
        && space == that.space
        && isConst == that.isConst
        && isVolatile == that.isVolatile
        && pointee.equals(that.pointee);
  }

  @Override
  public int hashCode() {
    return pointee.hashCode() * 31 + space.hashCode();
  }

  @Override
  public String toString() {
    boolean implied = space == AddressSpace.PRIVATE || space == AddressSpace.GENERIC;
    String qualifiers =
        (implied ? "" : space + " ") + (isConst ? "const " : "") + (isVolatile ? "volatile " : "");
    return switch (pointee) {
      case ArrayType array -> qualifiers + array.innermost() + " (*)" + array.dimensions();
      case PointerType inner -> inner + qualifiers + "*";
      default -> qualifiers + pointee + " *";
    };
  }
}
