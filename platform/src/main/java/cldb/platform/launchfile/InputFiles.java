package cldb.platform.launchfile;

import cldb.frontend.source.ByteText;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Reads the text of a launch. */
final class InputFiles {
  /** About a million numbers written out, or more; larger data belongs in a file of its own. */
  static final int MAX_TEXT_BYTES = 16 << 20;

  private InputFiles() {}

  static String readText(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_TEXT_BYTES + 1);
      if (bytes.length > MAX_TEXT_BYTES) {
        throw new LaunchFileException(
            file.toString(),
            "a launch file may have at most %d bytes; give large data as a \"file\""
                .formatted(MAX_TEXT_BYTES));
      }
      String text = ByteText.decode(bytes);
      if (text.indexOf('\0') >= 0) {
        throw new LaunchFileException(
            file.toString(), "this is not text in UTF-8; save it as that");
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (IOException e) {
      throw new LaunchFileException(file.toString(), "cannot read it: " + FileErrors.reason(e));
    }
  }

  /** A link to a file means that file, with what lies beside it. */
  static Path directoryOf(Path file) {
    try {
      Path own = Files.isSymbolicLink(file) && Files.isRegularFile(file) ? file.toRealPath() : file;
      return Objects.requireNonNullElse(own.getParent(), Path.of(""));
    } catch (IOException e) {
      throw new LaunchFileException(file.toString(), "cannot read it: " + FileErrors.reason(e));
    }
  }

  static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
