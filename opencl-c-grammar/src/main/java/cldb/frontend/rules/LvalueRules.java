package cldb.frontend.rules;

import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.tree.Variable;
import cldb.frontend.types.DeclaredType;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Questions about lvalues. */
public final class LvalueRules {
  private LvalueRules() {}

  /** The place that a member or some components are part of; any other place itself. */
  public static Place whole(Place place) {
    if (place instanceof Place.Member member) {
      return whole(member.base());
    }
    return place instanceof Place.Components components ? whole(components.vector()) : place;
  }

  /** The variable that a place is part of, unless the place is reached through a pointer. */
  public static @Nullable Variable variable(Place place) {
    Place whole = whole(place);
    return whole instanceof Place.Named named
        ? named.variable()
        : whole instanceof Place.Temporary temporary ? temporary.variable() : null;
  }

  /** The variable that a pointer plainly points into, as in {@code array + i} or {@code &x}. */
  public static @Nullable Variable variablePointedAt(Expr pointer) {
    if (pointer instanceof Expr.PointerAdd add) {
      return variablePointedAt(add.pointer());
    }
    if (pointer instanceof Expr.Convert convert) {
      return variablePointedAt(convert.operand());
    }
    if (!(pointer instanceof Expr.AddressOf address)) {
      return null;
    }
    return whole(address.place()) instanceof Place.Dereference inner
        ? variablePointedAt(inner.pointer())
        : variable(address.place());
  }

  /** Names a temporary without initializing it again. */
  public static Place again(Place temporary) {
    return new Place.Named(Objects.requireNonNull(variable(temporary)), temporary.span());
  }

  public static boolean isConst(Place place) {
    return isQualified(place, true);
  }

  /** A pointer to {@code pointee} with a place's address space and qualifiers. */
  public static PointerType pointer(Place place, Type pointee) {
    return new PointerType(pointee, place.space(), isConst(place), isQualified(place, false));
  }

  private static boolean isQualified(Place place, boolean asConst) {
    if (place instanceof Place.Dereference dereference) {
      PointerType pointer = (PointerType) dereference.pointer().type();
      return asConst ? pointer.isConst() : pointer.isVolatile();
    }
    if (place instanceof Place.Member member) {
      return has(member.field().declared(), asConst) || isQualified(member.base(), asConst);
    }
    if (place instanceof Place.Components components) {
      return isQualified(components.vector(), asConst);
    }
    return has(Objects.requireNonNull(variable(place)).declared(), asConst);
  }

  private static boolean has(DeclaredType type, boolean asConst) {
    return asConst ? type.isConst() : type.isVolatile();
  }
}
