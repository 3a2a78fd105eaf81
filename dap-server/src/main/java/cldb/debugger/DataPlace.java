package cldb.debugger;

/** Storage that can be watched. {@code id} finds it again through {@link Breakpoints#place}. */
public interface DataPlace {
  String id();

  String description();

  /** Says that a search for the last store here has found none. */
  default String neverStored() {
    return "nothing in this launch has stored to "
        + description()
        + " so far; "
        + Motion.START_OF_HISTORY;
  }
}
