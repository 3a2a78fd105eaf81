package cldb.frontend.source;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the user finds the start of a span.
 *
 * @param path the file's absolute path, where the name is known to mean a file
 */
public record FilePlace(String name, @Nullable Path path, int line, int column) {
  @Override
  public String toString() {
    return name + ":" + line + ":" + column;
  }
}
