package cldb.frontend.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the user finds the start of a span.
 *
 * @param path the file's absolute path, where the name is known to mean a file
 * @param isInString whether the host has made the text from something else there, such as a string
 */
public record FilePlace(
    String name, @Nullable Path path, int line, int column, boolean isInString) {
  @Override
  public String toString() {
    return name + ":" + line + ":" + column;
  }
}
