package cldb.frontend.check;

import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A type while its declaration is being read. An array has its elements' qualifiers.
 *
 * @param space null where none was written
 * @param name the spelling for {@link DeclaredType#name}
 * @param alignment what an attribute of a typedef asks for, or 0
 */
record Qualified(
    Type type,
    boolean isConst,
    boolean isVolatile,
    boolean isRestrict,
    @Nullable AddressSpace space,
    String name,
    int alignment) {

  static Qualified of(Type type) {
    return of(type, type.toString());
  }

  static Qualified of(Type type, String name) {
    return new Qualified(type, false, false, false, null, name, 0);
  }

  Qualified with(Type other, String spelling) {
    return new Qualified(other, isConst, isVolatile, isRestrict, space, spelling, alignment);
  }

  Qualified with(Modifiers more) {
    return new Qualified(
        type,
        isConst || more.isConst,
        isVolatile || more.isVolatile,
        isRestrict || more.isRestrict,
        more.space == null ? space : more.space,
        name,
        alignment);
  }

  Qualified alignedTo(int boundary) {
    return new Qualified(
        type, isConst, isVolatile, isRestrict, space, name, Math.max(alignment, boundary));
  }

  Qualified pointer(AddressSpace implied) {
    return of(
        new PointerType(type, space == null ? implied : space, isConst, isVolatile),
        name.concat("*"));
  }

  DeclaredType declared() {
    return new DeclaredType(type, isConst, isVolatile, isRestrict, name);
  }
}
