package cldb.engine.checks;

import cldb.engine.bytecode.Site;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import org.jspecify.annotations.Nullable;

/** What the source says about an instruction. */
final class Sites {
  private Sites() {}

  /** The address space that a load or store is known to touch; generic where it is not known. */
  static AddressSpace space(Site site) {
    return switch (site.expression()) {
      case Expr.Load load -> load.place().space();
      case Expr.Assign assign -> assign.target().space();
      case Expr.Update update -> update.target().space();
      case null, default -> AddressSpace.GENERIC;
    };
  }

  /** Whether the instruction reads through a pointer to volatile. */
  static boolean readsVolatile(Site site) {
    if (!(site.expression() instanceof Expr.Load load)) {
      return false;
    }
    Place place = load.place();
    while (place instanceof Place.Member member) {
      place = member.base();
    }
    return place instanceof Place.Dereference dereference
        && dereference.pointer().type() instanceof PointerType pointer
        && pointer.isVolatile();
  }

  /** The type in which an operator of the source computes, or null at any other site. */
  static @Nullable Type operatorType(Site site) {
    return switch (site.expression()) {
      case Expr.Binary binary -> binary.type().laneType();
      case Expr.Unary unary -> unary.type().laneType();
      case Expr.Update update -> update.computation().laneType();
      case null, default -> null;
    };
  }
}
