package cldb.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file whole or not at all: a full disk or a crash leaves the older file as it was. */
public final class AtomicFile {
  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    /** Writes the whole content, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes text as UTF-8. */
  public static void write(Path path, String text) throws IOException {
    write(path, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes a file, and makes its folder if there is none. A symbolic link stays a link. */
  public static void write(Path path, Content content) throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      // A pipe or a device, such as /dev/stdout, cannot be replaced.
      try (var out = new BufferedOutputStream(Files.newOutputStream(path))) {
        content.writeTo(out);
      }
      return;
    }
    Path target = exists ? path.toRealPath() : path.toAbsolutePath();
    Path draft = draftBeside(target);
    try {
      try (var out =
          new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
        content.writeTo(out);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Returns an unused hidden name in the target's folder, which it makes if there is none. */
  public static Path draftBeside(Path target) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.toAbsolutePath().resolveSibling(".cldb-" + unique + ".part");
    Files.createDirectories(draft.getParent());
    return draft;
  }
}
