package cldb.lsp.project;

import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Guesses which files include which, from the names in their directives and without compiling. It
 * errs towards too many; an analysis then tells.
 */
final class IncludeGraph {
  private static final Pattern DIRECTIVE = Pattern.compile("#[ \\t]*include\\b(.*)");

  /** Also in a macro's argument, as in {@code #include QUOTE(FOLDER/common.h)}. */
  private static final Pattern FILE_NAME = Pattern.compile("[^\"<>()/\\\\]+\\.\\w+");

  private final FileCache<List<String>> names;

  IncludeGraph(Documents documents) {
    names = new FileCache<>(documents, IncludeGraph::namesIn);
  }

  /** The files that {@code file} may include, at any depth, and itself. */
  Set<Path> reachedFrom(Path file, WorkspaceFiles listing) {
    Set<Path> reached = new LinkedHashSet<>(List.of(file));
    for (Deque<Path> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
      for (String name : names.of(open.remove()).orElse(List.of())) {
        listing.named(name).stream().filter(reached::add).forEach(open::add);
      }
    }
    return reached;
  }

  private static List<String> namesIn(SourceFile file) {
    return DIRECTIVE
        .matcher(file.text())
        .results()
        .flatMap(line -> FILE_NAME.matcher(line.group(1)).results().limit(1))
        .map(name -> name.group().strip())
        .toList();
  }
}
