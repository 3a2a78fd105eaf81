package cldb.debugger.source;

import cldb.debugger.Source;
import cldb.frontend.source.SourceFile;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;

/** The sources that the user has been shown. The same text keeps its number across programs. */
public final class SourceCatalog {
  /** Some hosts generate programs without end. */
  private static final long MAX_EMBEDDED_CHARS = 32_000_000;

  private final SequencedMap<String, Source.Embedded> embedded = new LinkedHashMap<>();
  private final Set<Source> loaded = new LinkedHashSet<>();
  private final Consumer<Source> onLoaded;
  private long embeddedChars;
  private int lastId;

  public SourceCatalog(Consumer<Source> onLoaded) {
    this.onLoaded = onLoaded;
  }

  public synchronized List<Source> all() {
    return List.copyOf(loaded);
  }

  synchronized Source.Embedded embed(SourceFile built) {
    Source.Embedded source = embedded.get(built.text());
    if (source == null) {
      lastId++;
      String name = built.path().map(path -> "built-" + path.getFileName()).orElse(built.name());
      source = new Source.Embedded(lastId, name, built.text());
      embeddedChars += built.text().length();
    }
    embedded.putLast(source.text(), source);
    while (embeddedChars > MAX_EMBEDDED_CHARS && embedded.size() > 1) {
      Source.Embedded oldest = embedded.pollFirstEntry().getValue();
      embeddedChars -= oldest.text().length();
      loaded.remove(oldest);
    }
    load(source);
    return source;
  }

  synchronized void load(Source source) {
    if (loaded.add(source)) {
      onLoaded.accept(source);
    }
  }
}
