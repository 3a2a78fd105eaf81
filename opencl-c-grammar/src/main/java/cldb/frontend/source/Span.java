package cldb.frontend.source;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of source text. Code made by a macro, its arguments included, is placed at the whole of
 * the macro's use. Lines and columns count from 1.
 *
 * @param start the offset of the first character
 * @param end the offset after the last character
 * @param marker the {@code #line} directive in force
 * @param macro the macro that made the first token
 */
public record Span(
    SourceFile file, int start, int end, @Nullable LineMarker marker, @Nullable MacroOrigin macro) {

  /** Plain text, under no {@code #line} and from no macro. */
  public Span(SourceFile file, int start, int end) {
    this(file, start, end, null, null);
  }

  /** The physical line of the start in {@link #file}. */
  public int line() {
    return file.lineAt(start);
  }

  public int column() {
    return start - file.lineStart(line()) + 1;
  }

  public int endLine() {
    return file.lineAt(end);
  }

  /** The column after the last character. */
  public int endColumn() {
    return end - file.lineStart(endLine()) + 1;
  }

  /** The file's name as {@code #line} gives it. */
  public String presumedFile() {
    return marker == null ? file.name() : marker.file();
  }

  /** The line as {@code #line} gives it. */
  public int presumedLine() {
    return marker == null ? line() : line() + marker.shift();
  }

  /**
   * The column in a file's line from which this span's line was made. It is 0 when strings that
   * were joined with no line end share the line, and the span is in another's part.
   */
  public int columnIn(String ownLine) {
    String built = file.lineText(line());
    String own = ownLine.strip();
    int at = built.indexOf(own);
    if (at < 0) {
      return Math.max(1, column() - indentOf(built) + indentOf(ownLine));
    }
    int offset = column() - 1 - at;
    boolean inside = offset >= 0 && offset < own.length() + (start == end ? 1 : 0);
    return inside ? indentOf(ownLine) + offset + 1 : 0;
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }

  /** Where a {@code #line} with a name puts it, else where it is in the file that it came from. */
  public FilePlace place() {
    Optional<TextOrigins> origins = Optional.ofNullable(file.origins());
    if (!presumedFile().equals(file.name())) {
      Path path = origins.flatMap(known -> known.markedFile(this)).orElse(null);
      return new FilePlace(presumedFile(), path, presumedLine(), column(), false);
    }
    return origins.flatMap(known -> known.placeOf(this)).orElseGet(this::placeAsBuilt);
  }

  /** Its place in the text that was built, whatever that was made from. */
  private FilePlace placeAsBuilt() {
    Span shown = asShown();
    return new FilePlace(
        file.name(), file.path().orElse(null), shown.presumedLine(), shown.column(), false);
  }

  /** This span in its text as that is shown: formatted, if the host has run it together. */
  Span asShown() {
    TextOrigins origins = file.origins();
    return origins == null ? this : origins.asShown(this);
  }

  /** Its last character. */
  public Span last() {
    return new Span(file, Math.max(start, end - 1), end, marker, macro);
  }

  /** The text as the user wrote it. */
  public String text() {
    return file.text().substring(start, end);
  }

  /** From the start of this span to the end of {@code last}, where both lie in one file. */
  public Span to(Span last) {
    return last.file == file && last.end > end
        ? new Span(file, start, last.end, marker, macro)
        : this;
  }

  /**
   * What a message about it begins with. A host's string has two places: the user's own, and the
   * one that a device's compiler would name.
   */
  public String heading() {
    FilePlace place = place();
    return place.isInString() ? place + ": built as " + placeAsBuilt() : place.toString();
  }

  /** {@code file:line:column} of its {@link #place}. */
  @Override
  public String toString() {
    return place().toString();
  }
}
