package cldb.platform.api;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import cldb.frontend.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Gives a host's source the name under which logs and reports show it. */
final class SourceNames {
  private SourceNames() {}

  /** The source is called after the file of {@code -s} if their lines agree, else by its id. */
  static SourceFile name(String id, String text, String options, Path directory) {
    SourceFile built = SourceFile.of(id, text);
    Optional<Path> named =
        BuildOptions.parse(options)
            .sourcePath()
            .flatMap(written -> HostPaths.find(written, directory));
    if (named.isEmpty() || !Files.isRegularFile(named.get())) {
      return built;
    }
    try {
      String inFile = plain(SourceFile.read(named.get()));
      String inHost = plain(built);
      if (inFile.isEmpty() || !inHost.startsWith(inFile)) {
        return built;
      }
      return new SourceFile(
          named.get().toString(), inHost.equals(inFile) ? named.get() : null, text);
    } catch (IOException _) {
      return built; // -s is never needed, so the build goes on
    }
  }

  private static String plain(SourceFile source) {
    return source.text().replace("\r\n", "\n").stripTrailing();
  }
}
