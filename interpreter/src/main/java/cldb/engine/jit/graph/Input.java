package cldb.engine.jit.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that stays the same while a method runs, and that the method loads when it begins. */
public sealed interface Input {
  /** The field that counts the work-items of a row. */
  String LOCAL_X = "localX";

  /** The field with the place in the group of the row's first work-item. */
  String ROW_START = "rowStart";

  static boolean isLocalX(@Nullable Input input) {
    return input instanceof Field field && field.name().equals(LOCAL_X);
  }

  /** Whether it differs between the work-items of a group. */
  default boolean varies() {
    return this instanceof Field field
        && List.of(LOCAL_X, "localY", "localZ", ROW_START).contains(field.name());
  }

  /** A field of the running group. */
  record Field(String name) implements Input {}

  /** One of the values that a group works out once for each launch. */
  record Invariant(int slot) implements Input {}

  /** A value that an earlier region kept. */
  record Kept(int slot) implements Input {}

  /** The first or second int that the method is called with. */
  record Argument(int index) implements Input {}
}
