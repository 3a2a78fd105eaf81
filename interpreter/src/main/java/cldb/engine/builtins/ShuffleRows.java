package cldb.engine.builtins;

import static cldb.engine.builtins.Gentypes.ALL;
import static cldb.frontend.types.ScalarType.INT;

import java.util.ArrayList;
import java.util.List;

/** {@code shuffle} and {@code shuffle2}. A constant mask costs no code. */
final class ShuffleRows {
  private static final Integer[] WIDTHS = {2, 4, 8, 16};

  private ShuffleRows() {}

  static void declare(RowLookup table) {
    if (table.row("shuffle", "shuffle2")) {
      for (int width : WIDTHS) {
        String sources = ("gentype" + width + ", ").repeat(table.name().equals("shuffle") ? 1 : 2);
        table.addComponentwise(
            ALL.widths(WIDTHS), "gentype(" + sources + "ugentype)", ShuffleRows::shuffle);
      }
    }
  }

  private static Scalar shuffle(Componentwise.Arguments in) {
    int last = in.call().count() - 1;
    List<Scalar> candidates = new ArrayList<>();
    for (int source = 0; source < last; source++) {
      candidates.addAll(in.call().components(source));
    }
    Scalar index = in.get(last).to(INT);
    // Each bit of the index halves the candidates.
    for (int bit = 1; candidates.size() > 1; bit *= 2) {
      Scalar odd = index.and(index.constant(bit));
      List<Scalar> chosen = new ArrayList<>();
      for (int pair = 0; pair < candidates.size(); pair += 2) {
        chosen.add(odd.choose(candidates.get(pair + 1), candidates.get(pair)));
      }
      candidates = chosen;
    }
    return candidates.getFirst();
  }
}
