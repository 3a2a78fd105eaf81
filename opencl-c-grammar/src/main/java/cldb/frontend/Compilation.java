package cldb.frontend;

import cldb.frontend.source.Diagnostic;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The result of compiling or linking.
 *
 * @param unit absent when there are errors
 * @param files each source and every header that was read, once each
 * @param inputs the requests with their stored files filled in. They compile to the same program
 *     with no file system, so they are what a binary holds and what a link is given.
 */
public record Compilation(
    Optional<TranslationUnit> unit,
    List<Diagnostic> diagnostics,
    List<SourceFile> files,
    List<CompileRequest> inputs) {

  /** The build log: every diagnostic, rendered. */
  public String log() {
    return diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining());
  }
}
