package cldb.engine.checks;

import cldb.engine.bytecode.Site;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.PointerType;
import cldb.frontend.types.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the source says about an instruction. */
public final class Sites {
  /** {@code memory_scope_device} and {@code memory_scope_all_devices}. */
  private static final Set<Long> WIDE_SCOPES = Set.of(2L, 3L);

  private Sites() {}

  /** The address space that a load or store is known to touch; generic where it is not known. */
  public static AddressSpace space(Site site) {
    return switch (site.expression()) {
      case Expr.Load load -> load.place().space();
      case Expr.Assign assign -> assign.target().space();
      case Expr.Update update -> update.target().space();
      case null, default -> AddressSpace.GENERIC;
    };
  }

  public static boolean isAsyncCopy(Site site) {
    return site.expression() instanceof Expr.BuiltinCall call
        && call.overload().name().startsWith("async_");
  }

  /** Whether an atomic or a fence names a scope that ends at its own work-group. */
  static boolean hasGroupScope(Site site) {
    if (!(site.expression() instanceof Expr.BuiltinCall call)) {
      return false;
    }
    String name = call.overload().name();
    int withScope =
        name.startsWith("atomic_compare")
            ? 6
            : name.matches("atomic_(load|flag|work_item_fence).*") ? 3 : 4;
    return name.matches("atomic_(.*_explicit|work_item_fence)")
        && call.arguments().size() == withScope
        && call.arguments().getLast() instanceof Expr.IntConstant scope
        && !WIDE_SCOPES.contains(scope.value());
  }

  static boolean readsVolatile(Site site) {
    return site.expression() instanceof Expr.Load load && isVolatile(load.place());
  }

  private static boolean isVolatile(Place place) {
    return switch (place) {
      case Place.Named named -> named.variable().declared().isVolatile();
      case Place.Member member ->
          member.field().declared().isVolatile() || isVolatile(member.base());
      case Place.Components components -> isVolatile(components.vector());
      case Place.Dereference target ->
          target.pointer().type() instanceof PointerType pointer && pointer.isVolatile();
      case Place.Temporary _ -> false;
    };
  }

  /** The type in which an operator of the source computes, or null at any other site. */
  static @Nullable Type operatorType(Site site) {
    return switch (site.expression()) {
      case Expr.Binary binary -> binary.type().componentType();
      case Expr.Unary unary -> unary.type().componentType();
      case Expr.Update update -> update.computation().componentType();
      case null, default -> null;
    };
  }
}
