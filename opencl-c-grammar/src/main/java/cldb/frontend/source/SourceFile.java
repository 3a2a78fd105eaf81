package cldb.frontend.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of one program or header. Lines end in LF, CRLF or CR, and count from 1. Two files are
 * equal only when they are the same object.
 */
public final class SourceFile {
  public static final char BYTE_ORDER_MARK = 0xFEFF;

  private final String name;
  private final @Nullable Path path;
  private final String text;
  private final @Nullable TextOrigins origins;

  /** Found on first use: most headers of a large program never have a line asked for. */
  private volatile int @Nullable [] lineStarts;

  /** Holds {@code text} without its byte-order mark and final NULs. Messages show {@code name}. */
  public SourceFile(String name, @Nullable Path path, String text) {
    this(name, path, text, null);
  }

  private SourceFile(String name, @Nullable Path path, String text, @Nullable TextOrigins origins) {
    this.origins = origins;
    this.name = name;
    this.path = path;
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == 0) {
      end--;
    }
    this.text = text.substring(end > 0 && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0, end);
  }

  /** Text that lives in no file. */
  public static SourceFile of(String name, String text) {
    return new SourceFile(name, null, text);
  }

  /** Reads a file as {@link ByteText}. Its name is {@code path} as given. */
  public static SourceFile read(Path path) throws IOException {
    // A pipe has no size to ask for.
    try (InputStream in = Files.newInputStream(path)) {
      byte[] bytes = in.readNBytes(Limits.SOURCE_BYTES + 1);
      if (bytes.length > Limits.SOURCE_BYTES) {
        throw new IOException(
            "the file is larger than the limit of " + Limits.SOURCE_BYTES + " bytes");
      }
      return new SourceFile(path.toString(), withoutDots(path), ByteText.decode(bytes));
    }
  }

  /** After a symbolic link, {@code ..} leads to the folder around the link's target. */
  private static Path withoutDots(Path file) throws IOException {
    Path plain = file.toAbsolutePath().normalize();
    return Files.exists(plain) && Files.isSameFile(plain, file) ? plain : file.toRealPath();
  }

  /** This text under a file's name, if it has that file's lines. */
  public Optional<SourceFile> asCopyOf(SourceFile original) {
    return text.stripTrailing()
            .lines()
            .toList()
            .equals(original.text.stripTrailing().lines().toList())
        ? Optional.of(new SourceFile(original.name, original.path, text))
        : Optional.empty();
  }

  /** This text, whose places are in the user's files, and elsewhere bear {@code fallback}. */
  public SourceFile withOrigins(String fallback, TextOrigins known) {
    return new SourceFile(fallback, null, text, known);
  }

  public @Nullable TextOrigins origins() {
    return origins;
  }

  /** What the user knows this text by: the files that it was made from, or else its name. */
  public String title() {
    List<String> files = origins == null ? List.of() : origins.fileNames(this);
    return files.isEmpty() ? name : String.join(" + ", files);
  }

  public String name() {
    return name;
  }

  /** The absolute path that the text was read from. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  public String text() {
    return text;
  }

  /** The text for another compiler, whose messages then bear its name. */
  public String textUnderItsName() {
    return "#line 1 \"" + name.replace('\\', '/').replace('"', '\'') + "\"\n" + text;
  }

  public int lineCount() {
    return lineStarts().length;
  }

  /** The line that holds the character at {@code offset}. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts(), offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset of a line's first character. */
  public int lineStart(int line) {
    return lineStarts()[line - 1];
  }

  /** A line without its line end. */
  public String lineText(int line) {
    return text.substring(lineStart(line), lineEnd(line));
  }

  int lineEnd(int line) {
    int start = lineStart(line);
    int end = line < lineStarts().length ? lineStarts()[line] : text.length();
    while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return end;
  }

  @Override
  public String toString() {
    return name;
  }

  private int[] lineStarts() {
    int[] starts = lineStarts;
    if (starts == null) {
      starts = findLineStarts(text);
      lineStarts = starts;
    }
    return starts;
  }

  private static int[] findLineStarts(String text) {
    char[] chars = text.toCharArray();
    int[] starts = new int[16];
    int count = 1;
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c == '\n' || (c == '\r' && (i + 1 == chars.length || chars[i + 1] != '\n'))) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count++] = i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }
}
