package cldb.frontend.rules;

import cldb.frontend.source.Span;
import cldb.frontend.tree.Expr;
import cldb.frontend.tree.Place;
import cldb.frontend.types.Type;
import cldb.frontend.types.VectorType;
import java.util.ArrayList;
import java.util.List;

/** Vector literals and swizzles. */
public final class Vectors {
  private Vectors() {}

  public static Expr literal(List<Expr> values, VectorType type, Span span) {
    List<Expr> parts = new ArrayList<>(values.size());
    int lanes = 0;
    for (Expr value : values) {
      if (Types.isNumber(value.type())) {
        parts.add(Folding.convert(value, type.element()));
      } else if (value.type() instanceof VectorType part && part.element() == type.element()) {
        parts.add(value);
      } else {
        throw Errors.type(
            "'" + value.type() + "' cannot be part of a '" + type + "'", value.span());
      }
      lanes += value.type().lanes();
    }
    if (lanes != type.lanes()) {
      throw Errors.type("'" + type + "' needs " + type.lanes() + " components, not " + lanes, span);
    }
    return new Expr.VectorLiteral(parts, type, span);
  }

  public static Expr splat(Expr number, VectorType type, Span span) {
    return new Expr.Splat(Folding.convert(number, type.element()), type, span);
  }

  /** The lanes that a name such as {@code xy}, {@code s01} or {@code hi} picks. */
  public static List<Integer> lanesNamed(String name, VectorType type, Span span) {
    int half = (type.lanes() + 1) / 2;
    List<Integer> lanes =
        switch (name) {
          case "lo" -> series(0, 1, half);
          case "hi" -> series(half, 1, half);
          case "even" -> series(0, 2, half);
          case "odd" -> series(1, 2, half);
          default -> spelled(name, type, span);
        };
    if (lanes.size() > 1 && !VectorType.WIDTHS.contains(lanes.size())) {
      throw Errors.type("there is no vector of " + lanes.size() + " components", span);
    }
    return lanes;
  }

  public static Expr select(Expr vector, VectorType type, List<Integer> lanes, Span span) {
    Type result = type.element().withLanes(lanes.size());
    if (!(vector instanceof Expr.Load load)) {
      return new Expr.Swizzle(vector, lanes, result, span);
    }
    if (!(load.place() instanceof Place.Lanes inner)) {
      return new Expr.Load(new Place.Lanes(load.place(), lanes, result, span));
    }
    if (lanes.contains(inner.lanes().size())) {
      return new Expr.Swizzle(vector, lanes, result, span);
    }
    return new Expr.Load(
        new Place.Lanes(
            inner.vector(), lanes.stream().map(inner.lanes()::get).toList(), result, span));
  }

  private static List<Integer> series(int first, int step, int count) {
    List<Integer> lanes = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      lanes.add(first + i * step);
    }
    return lanes;
  }

  private static List<Integer> spelled(String name, VectorType type, Span span) {
    boolean numeric = name.length() > 1 && (name.charAt(0) == 's' || name.charAt(0) == 'S');
    String letters = "xyzw".indexOf(name.charAt(0)) >= 0 ? "xyzw" : "rgba";
    List<Integer> lanes = new ArrayList<>(name.length());
    for (int i = numeric ? 1 : 0; i < name.length(); i++) {
      int lane = numeric ? Character.digit(name.charAt(i), 16) : letters.indexOf(name.charAt(i));
      if (lane < 0 || lane >= type.lanes()) {
        throw Errors.type("'" + type + "' has no component '" + name + "'", span);
      }
      lanes.add(lane);
    }
    return lanes;
  }
}
