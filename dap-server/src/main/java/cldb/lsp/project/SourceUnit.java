package cldb.lsp.project;

import cldb.frontend.Analysis;
import cldb.frontend.index.Mention;
import cldb.frontend.source.SourceFile;
import cldb.lsp.text.UnparsedCode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A source with its headers, as one build sees them. */
public final class SourceUnit {
  private final BuildSettings build;
  private final Analysis analysis;
  private final Map<Path, Object> stamps = new HashMap<>();
  private final Map<SourceFile, UnparsedCode> codes = new HashMap<>();

  SourceUnit(BuildSettings build, Analysis analysis, Documents documents) {
    this.build = build;
    this.analysis = analysis;
    for (SourceFile file : analysis.files()) {
      file.path().ifPresent(path -> stamps.put(path, documents.stampOf(path)));
    }
  }

  public BuildSettings build() {
    return build;
  }

  public Analysis analysis() {
    return analysis;
  }

  public boolean reads(Path file) {
    return stamps.containsKey(file);
  }

  public UnparsedCode code(SourceFile file) {
    return codes.computeIfAbsent(file, UnparsedCode::new);
  }

  /** The mentions of one name, in the order in which they were met. */
  public List<Mention> mentionsOf(String name) {
    return analysis.index().mentions().stream()
        .filter(mention -> mention.meaning().name().equals(name))
        .toList();
  }

  /** All that is declared, as often as it is. */
  public Stream<Mention> declarations() {
    return analysis.index().mentions().stream().filter(Mention::declares);
  }

  public Optional<SourceFile> file(Path path) {
    return analysis.files().stream()
        .filter(file -> path.equals(file.path().orElse(null)))
        .findFirst();
  }

  boolean isStale(Documents documents) {
    return stamps.entrySet().stream()
        .anyMatch(stamp -> !stamp.getValue().equals(documents.stampOf(stamp.getKey())));
  }
}
