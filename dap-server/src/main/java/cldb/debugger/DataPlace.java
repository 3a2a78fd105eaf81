package cldb.debugger;

/** Storage that can be watched. {@code id} finds it again through {@link Breakpoints#place}. */
public interface DataPlace {
  String id();

  String description();
}
