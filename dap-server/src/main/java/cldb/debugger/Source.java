package cldb.debugger;

import java.nio.file.Path;

/** Text that the user sees code in. */
public sealed interface Source {
  /** A short name, such as {@code render.cl}. */
  String name();

  /** Its whole path, or its name if it has none. */
  default String title() {
    return this instanceof File(Path path) ? path.toString() : name();
  }

  /** A file, by its absolute path. */
  record File(Path path) implements Source {
    public File {
      path = path.toAbsolutePath().normalize();
    }

    @Override
    public String name() {
      return String.valueOf(path.getFileName());
    }
  }

  /** Text that the host built and no file holds. The id is positive and lasts for the session. */
  record Embedded(int id, String name, String text) implements Source {}
}
