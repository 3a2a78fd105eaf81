package cldb.platform.device;

import cldb.frontend.options.BuildOptions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Rewrites build options for a driver that runs in cldb's process and not in the host's. */
final class DeviceOptions {
  private DeviceOptions() {}

  static String of(String options, Path workingDirectory) {
    BuildOptions parsed = BuildOptions.parse(options);
    var words = new StringJoiner(" ");
    Path directory = workingDirectory.toAbsolutePath().normalize();
    boolean isElsewhere = !directory.equals(Path.of("").toAbsolutePath());
    if (isElsewhere) {
      // These come first, so that they win over the same folders read from cldb's directory.
      for (String folder : parsed.includeDirectories()) {
        try {
          words.add(include(directory.resolve(folder).normalize()));
        } catch (InvalidPathException _) {
          // No such folder can exist, so the driver would find nothing in it.
        }
      }
      words.add(include(directory));
    }
    return words.add(parsed.forDevice()).add("-cl-kernel-arg-info").toString().strip();
  }

  static String forLink(String options) {
    return BuildOptions.parse(options).forDevice();
  }

  static String include(Path folder) {
    String path = folder.toString();
    return path.contains(" ") ? "-I \"" + path + "\"" : "-I " + path;
  }
}
