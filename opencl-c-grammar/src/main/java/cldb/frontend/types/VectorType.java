package cldb.frontend.types;

import java.util.List;

/** A vector of 2, 3, 4, 8 or 16 components. Three components take the room of four. */
public record VectorType(ScalarType element, int components) implements Type {
  /** The widths that exist. */
  public static final List<Integer> WIDTHS = List.of(2, 3, 4, 8, 16);

  /** What selects one of so many components in source, after the dot: {@code y}, or {@code sa}. */
  public static String componentName(int component, int components) {
    return components <= 4
        ? "xyzw".substring(component, component + 1)
        : "s" + Integer.toHexString(component);
  }

  @Override
  public long size() {
    return alignment();
  }

  @Override
  public int alignment() {
    return element.alignment() * (components == 3 ? 4 : components);
  }

  @Override
  public ScalarType componentType() {
    return element;
  }

  @Override
  public String toString() {
    return element.toString() + components;
  }
}
