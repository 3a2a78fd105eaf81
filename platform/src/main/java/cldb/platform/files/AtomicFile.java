package cldb.platform.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Replaces a file whole or not at all: a full disk or a crash leaves the older file as it was. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes a file, and makes its folder if there is none. A symbolic link stays a link. */
  public static void write(Path path, FileContent content) throws IOException {
    if (Files.isSymbolicLink(path) && Files.notExists(path)) {
      write(path.resolveSibling(Files.readSymbolicLink(path)), content);
    } else if (Files.exists(path) && !Files.isRegularFile(path)) {
      // A pipe or a device, such as /dev/stdout, cannot be replaced.
      try (var out = new BufferedOutputStream(Files.newOutputStream(path))) {
        content.writeTo(out);
      }
    } else {
      try (Draft draft = Draft.of(Files.exists(path) ? path.toRealPath() : path)) {
        draft.write("", content);
        draft.commit();
      }
    }
  }
}
