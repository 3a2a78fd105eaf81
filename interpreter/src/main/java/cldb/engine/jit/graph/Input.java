package cldb.engine.jit.graph;

import cldb.engine.jit.runtime.GroupField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that stays the same while a method runs, and that the method loads when it begins. */
public sealed interface Input {

  static boolean isLocalX(@Nullable Input input) {
    return input instanceof Field field && field.field() == GroupField.LOCAL_X;
  }

  /** Whether it differs between the work-items of a group. */
  default boolean varies() {
    return this instanceof Field field
        && List.of(GroupField.LOCAL_X, GroupField.LOCAL_Y, GroupField.LOCAL_Z, GroupField.ROW_START)
            .contains(field.field());
  }

  /** A field of the running group. */
  record Field(GroupField field) implements Input {}

  /** One of the values that a group works out once for each launch. */
  record Invariant(int slot) implements Input {}

  /** A value that an earlier region kept. */
  record Kept(int slot) implements Input {}

  /** The first or second int that the method is called with. */
  record Argument(int index) implements Input {}
}
