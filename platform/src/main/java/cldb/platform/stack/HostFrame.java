package cldb.platform.stack;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One call on a host's stack, as plain data. An inlined call is a frame of its own.
 *
 * @param function its name, or its address in the library, such as {@code 0x11a9}
 * @param library the name of the executable or library; empty for Python and Java
 * @param file the source's path, or a name such as {@code <stdin>}; empty without debug info
 * @param line from 1; 0 without debug info
 */
public record HostFrame(String function, String library, String file, int line, Owner owner) {
  /** Whose code a frame is, from the most to the least likely to interest the user. */
  public enum Owner {
    PROGRAM,
    /** Installed with the system, the language or a package manager. */
    LIBRARY,
    /** Only passes calls on to OpenCL, as PyOpenCL does. */
    BINDING
  }

  /** Whether its file and line are known. */
  public boolean hasLine() {
    return line > 0 && !file.isEmpty();
  }

  /** Where its source was, if that is known. The file need not exist here. */
  public Optional<Path> path() {
    try {
      return Optional.of(Path.of(file)).filter(path -> hasLine() && path.isAbsolute());
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** {@code host.c:12}, or else the function and its library. */
  public String place() {
    return hasLine() ? lastName(file) + ":" + line : toString();
  }

  /** {@code main at host.c:12}, or else {@code main in renderer}. */
  @Override
  public String toString() {
    if (hasLine()) {
      return function + " at " + place();
    }
    return library.isEmpty() ? function : function + " in " + library;
  }

  static String lastName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
