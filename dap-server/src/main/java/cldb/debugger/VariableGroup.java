package cldb.debugger;

import java.util.List;

/** A group of a frame's variables. */
public record VariableGroup(Kind kind, List<Value> variables) {
  /** The scopes, in the order they are shown. */
  public enum Kind {
    LOCALS("Locals"),
    ARGUMENTS("Arguments"),
    WORK_ITEM("Work-item"),
    LOCAL_MEMORY("Local memory"),
    CONSTANTS("Constants");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }
}
