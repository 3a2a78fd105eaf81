package cldb.platform.sources;

import cldb.frontend.CompileRequest;
import cldb.frontend.source.FilePlace;
import cldb.frontend.source.SourceFile;
import cldb.frontend.source.Span;
import cldb.frontend.source.TextOrigins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks for a text's files when a message first needs them, so that a clean run reads none. */
final class LazyOrigins implements TextOrigins {
  private final CompileRequest request;
  private final Set<Path> suggested = new LinkedHashSet<>();
  private final Set<Path> named = new CopyOnWriteArraySet<>();
  private @Nullable ProgramFiles files;
  private volatile Supplier<List<Path>> callers = List::of;
  private @Nullable FormattedText layout;

  LazyOrigins(CompileRequest request) {
    this.request = request;
  }

  synchronized void suggest(Path file) {
    suggested.add(file);
    named.add(file);
  }

  void builtBy(Supplier<List<Path>> sources) {
    callers = sources;
  }

  /** The files on the host's command line, and if wanted its sources and those that they name. */
  List<Path> mentioned(boolean withHost) {
    var all = new ArrayList<Path>(named);
    if (withHost) {
      all.addAll(HostSources.around(callers.get(), request.workingDirectory()));
    }
    return all;
  }

  @Override
  public Optional<FilePlace> placeOf(Span span) {
    return files(span.file()).placeOf(span);
  }

  @Override
  public Optional<Path> markedFile(Span span) {
    return files(span.file()).markedAs(span.presumedFile());
  }

  @Override
  public synchronized Span asShown(Span span) {
    if (layout == null) {
      layout = new FormattedText(span.file());
    }
    return layout.show(span);
  }

  /** The origins of the same text after an edit. */
  LazyOrigins edited() {
    var next = new LazyOrigins(request);
    next.builtBy(callers);
    named.forEach(next::suggest);
    return next;
  }

  @Override
  public List<String> fileNames(SourceFile text) {
    return found(text).stream().map(ProgramFiles::nameOf).toList();
  }

  List<Path> found(SourceFile text) {
    return files(text).found();
  }

  private synchronized ProgramFiles files(SourceFile text) {
    if (files == null) {
      files = new ProgramFiles(List.of(text), List.of(request), List.of(), _ -> {});
    }
    suggested.forEach(files::offer);
    suggested.clear();
    return files;
  }
}
