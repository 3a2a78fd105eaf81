package cldb.engine.builtins;

import static cldb.frontend.types.ScalarType.INT;
import static cldb.frontend.types.ScalarType.UINT;

import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.Locale;

/** The questions that can be put to a generic pointer. */
final class AddressSpaceRows {
  private AddressSpaceRows() {}

  static void declare(RowLookup table) {
    if (table.prefixedRow("to_", "global", "local", "private")) {
      String space = table.nameAfter("to_");
      AddressSpace wanted = AddressSpace.valueOf(space.toUpperCase(Locale.ROOT));
      table.addComponentwise(
          space + " void*(const volatile void*)",
          in -> pointsInto(in, wanted).choose(in.x(), in.x().constant(Pointers.NULL)));
    }
    if (table.row("get_fence")) {
      table.addComponentwise(
          "uint(const volatile void*)",
          in ->
              pointsInto(in, AddressSpace.LOCAL)
                  .choose(
                      in.call().constant(UINT, SynchronizationRows.LOCAL_FENCE),
                      in.call().constant(UINT, SynchronizationRows.GLOBAL_FENCE)));
    }
  }

  private static Scalar pointsInto(Componentwise.Arguments in, AddressSpace space) {
    Scalar ordinal = in.call().constant(INT, space.ordinal());
    return in.x().invoke(INT, PointerOperations.class, "pointsInto", ordinal);
  }
}
