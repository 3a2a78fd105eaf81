package cldb.frontend.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Knows which of the user's files a host made a text from. */
public interface TextOrigins {
  /** Where a span of the text is, if a file holds it. */
  Optional<FilePlace> placeOf(Span span);

  /** The file that a span's {@code #line} directive names, if it exists. */
  Optional<Path> markedFile(Span span);

  /** A span in the text as it is shown: formatted, if the host has run it together. */
  Span asShown(Span span);

  /** The files that hold some of the text. */
  List<String> fileNames(SourceFile text);
}
