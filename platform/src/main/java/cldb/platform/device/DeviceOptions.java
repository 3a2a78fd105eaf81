package cldb.platform.device;

import cldb.frontend.options.BuildOptions;
import cldb.frontend.options.HostPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Build options for a driver that runs in cldb's process and not in the host's. They hold until
 * they are closed.
 */
final class DeviceOptions implements AutoCloseable {
  static final String ARGUMENT_INFO = "-cl-kernel-arg-info";

  private final StringJoiner words = new StringJoiner(" ");

  /** Links that stand in for folders, and the folder that holds them, in the order of removal. */
  private final List<Path> temporary = new ArrayList<>();

  DeviceOptions(String options, Path workingDirectory) {
    BuildOptions parsed = BuildOptions.parse(options);
    // These come first, so that they win over the same folders read from cldb's own directory.
    for (String written : parsed.includeDirectories()) {
      HostPaths.find(written, workingDirectory).ifPresent(this::include);
    }
    include(workingDirectory.toAbsolutePath().normalize());
    words.add(parsed.forDevice()).add(ARGUMENT_INFO);
  }

  String text() {
    return words.toString();
  }

  @Override
  public void close() {
    temporary.forEach(path -> path.toFile().delete());
  }

  private void include(Path folder) {
    words.add("-I " + (folder.toString().matches("[^\\s\"']*") ? folder : plainName(folder)));
  }

  /** PoCL splits its options at every space, whether or not it is in quotes. */
  private String plainName(Path folder) {
    try {
      if (temporary.isEmpty()) {
        temporary.add(Files.createTempDirectory("cldb-"));
      }
      Path link = temporary.getLast().resolve("include" + temporary.size());
      temporary.addFirst(Files.createSymbolicLink(link, folder));
      return link.toString();
    } catch (IOException _) {
      return "\"" + folder + "\"";
    }
  }
}
