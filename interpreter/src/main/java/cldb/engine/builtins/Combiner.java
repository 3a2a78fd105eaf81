package cldb.engine.builtins;

import cldb.engine.builtins.lanes.Fold;
import cldb.frontend.types.ScalarType;
import java.util.Locale;

/** The operators of reductions and scans. */
enum Combiner {
  ADD,
  MIN,
  MAX,
  MUL,
  AND,
  OR,
  XOR;

  /** As in {@code sub_group_reduce_add}. */
  String suffix() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isBitwise() {
    return this == AND || this == OR || this == XOR;
  }

  Fold foldOf(ScalarType type) {
    if (type.isFloating()) {
      return Fold.valueOf(type.name() + "_" + name());
    }
    boolean compares = this == MIN || this == MAX;
    return Fold.valueOf(compares && type == ScalarType.ULONG ? "UNSIGNED_" + name() : name());
  }

  /** The total of no values. */
  Scalar identity(Scalar like) {
    ScalarType type = like.type();
    return switch (this) {
      case ADD, OR, XOR -> like.constant(0);
      case MUL -> like.constant(1);
      case AND -> like.constant(-1);
      case MIN ->
          type.isFloating()
              ? like.constant(Double.POSITIVE_INFINITY)
              : like.constant(ScalarTypes.greatest(type));
      case MAX ->
          type.isFloating()
              ? like.constant(Double.NEGATIVE_INFINITY)
              : like.constant(ScalarTypes.least(type));
    };
  }
}
