package cldb.lsp.project;

import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What is worked out from a file's text, kept until that text changes. */
final class FileCache<T> {
  private record Entry<T>(Object stamp, Optional<T> value) {}

  private final Documents documents;
  private final Function<SourceFile, T> reader;
  private final Map<Path, Entry<T>> entries = new HashMap<>();

  FileCache(Documents documents, Function<SourceFile, T> reader) {
    this.documents = documents;
    this.reader = reader;
  }

  /** Empty if the file cannot be read. */
  Optional<T> of(Path file) {
    Object stamp = documents.stampOf(file);
    Entry<T> entry = entries.get(file);
    if (entry == null || !entry.stamp.equals(stamp)) {
      entry = new Entry<>(stamp, documents.read(file).map(reader));
      entries.put(file, entry);
    }
    return entry.value;
  }
}
