package cldb.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Produces a file's bytes. */
@FunctionalInterface
public interface FileContent {
  /** Writes the whole content, and leaves the stream open. */
  void writeTo(OutputStream out) throws IOException;

  /** Text, as UTF-8. */
  static FileContent of(String text) {
    return out -> out.write(text.getBytes(UTF_8));
  }
}
