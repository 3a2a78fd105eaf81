package cldb.frontend.symbols;

import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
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
 * @param home where the operand of a {@code typeof} lives, and so what a pointer to it points to
 */
public record Qualified(
    Type type,
    boolean isConst,
    boolean isVolatile,
    boolean isRestrict,
    @Nullable AddressSpace space,
    String name,
    int alignment,
    @Nullable AddressSpace home) {

  public static Qualified of(Type type) {
    return of(type, type.toString());
  }

  static Qualified of(Type type, String name) {
    return new Qualified(type, false, false, false, null, name, 0, null);
  }

  /** The type of what is at a place. */
  public static Qualified of(Place place) {
    Variable variable = place instanceof Place.Named named ? named.variable() : null;
    return new Qualified(
        place.type(),
        false,
        false,
        false,
        null,
        place.type().toString(),
        variable == null ? 0 : variable.alignment(),
        place.space() == AddressSpace.PRIVATE ? null : place.space());
  }

  public int boundary() {
    return alignment == 0 ? type.alignment() : alignment;
  }

  public Qualified with(Type other, String spelling) {
    return new Qualified(other, isConst, isVolatile, isRestrict, space, spelling, alignment, home);
  }

  /** This type with more qualifiers. */
  public Qualified plus(
      boolean asConst, boolean asVolatile, boolean asRestrict, @Nullable AddressSpace in) {
    return new Qualified(
        type,
        isConst || asConst,
        isVolatile || asVolatile,
        isRestrict || asRestrict,
        in == null ? space : in,
        name,
        alignment,
        home);
  }

  public Qualified alignedTo(int boundary) {
    return new Qualified(
        type,
        isConst,
        isVolatile,
        isRestrict,
        space,
        name,
        boundary == 0 ? alignment : boundary,
        home);
  }

  public Qualified pointer(AddressSpace implied) {
    AddressSpace target = space != null ? space : home != null ? home : implied;
    return of(new PointerType(type, target, isConst, isVolatile, alignment), name.concat("*"));
  }

  public DeclaredType declared() {
    return new DeclaredType(type, isConst, isVolatile, isRestrict, name);
  }
}
