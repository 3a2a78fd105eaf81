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
    int components = 0;
    for (Expr value : values) {
      if (Types.isNumber(value.type())) {
        parts.add(Folding.convert(value, type.element()));
      } else if (value.type() instanceof VectorType part && part.element() == type.element()) {
        parts.add(value);
      } else {
        throw Errors.type(
            "'" + value.type() + "' cannot be part of a '" + type + "'", value.span());
      }
      components += value.type().components();
    }
    if (components != type.components()) {
      throw Errors.type(
          "'" + type + "' needs " + type.components() + " components, not " + components, span);
    }
    return new Expr.VectorLiteral(parts, type, span);
  }

  public static Expr splat(Expr number, VectorType type, Span span) {
    return new Expr.Splat(Folding.convert(number, type.element()), type, span);
  }

  /** The components that a name such as {@code xy}, {@code s01} or {@code hi} picks. */
  public static List<Integer> componentsNamed(String name, VectorType type, Span span) {
    int half = (type.components() + 1) / 2;
    List<Integer> components =
        switch (name) {
          case "lo" -> series(0, 1, half);
          case "hi" -> series(half, 1, half);
          case "even" -> series(0, 2, half);
          case "odd" -> series(1, 2, half);
          default -> spelled(name, type, span);
        };
    if (components.size() > 1 && !VectorType.WIDTHS.contains(components.size())) {
      throw Errors.type("there is no vector of " + components.size() + " components", span);
    }
    return components;
  }

  public static Expr select(Expr vector, VectorType type, List<Integer> components, Span span) {
    Type result = type.element().withComponents(components.size());
    if (!(vector instanceof Expr.Load load)) {
      return new Expr.Swizzle(vector, components, result, span);
    }
    if (!(load.place() instanceof Place.Components inner)) {
      return new Expr.Load(new Place.Components(load.place(), components, result, span));
    }
    if (components.contains(inner.components().size())) {
      return new Expr.Swizzle(vector, components, result, span);
    }
    return new Expr.Load(
        new Place.Components(
            inner.vector(),
            components.stream().map(inner.components()::get).toList(),
            result,
            span));
  }

  private static List<Integer> series(int first, int step, int count) {
    List<Integer> components = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      components.add(first + i * step);
    }
    return components;
  }

  private static List<Integer> spelled(String name, VectorType type, Span span) {
    boolean numeric = name.length() > 1 && (name.charAt(0) == 's' || name.charAt(0) == 'S');
    String letters = "xyzw".indexOf(name.charAt(0)) >= 0 ? "xyzw" : "rgba";
    List<Integer> components = new ArrayList<>(name.length());
    for (int i = numeric ? 1 : 0; i < name.length(); i++) {
      int component =
          numeric ? Character.digit(name.charAt(i), 16) : letters.indexOf(name.charAt(i));
      if (component < 0 || component >= type.components()) {
        throw Errors.type("'" + type + "' has no component '" + name + "'", span);
      }
      components.add(component);
    }
    return components;
  }
}
