package cldb.systems;

import static cldb.systems.ProcessResult.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The packages for other systems. They are made once, unless {@code -Dcldb.packaged=true} says that
 * those in dist/ will do.
 */
final class Packages {
  static final Path ROOT = Path.of(System.getProperty("cldb.root"));
  static final Path HOSTS = ROOT.resolve("platform/src/test/resources/cldb/platform/host");

  private static boolean isMade = Boolean.getBoolean("cldb.packaged");

  private Packages() {}

  static synchronized Path file(String ending) throws IOException, InterruptedException {
    if (!isMade) {
      output(ROOT.resolve("bin/package"), "--target", "win32-x64", "--target", "linux-arm64");
      isMade = true;
    }
    return only(ROOT.resolve("dist"), ending);
  }

  /** Unpacks an archive into a new folder, and returns the one that holds its bin/. */
  static Path unpack(String ending, Path folder) throws IOException, InterruptedException {
    Files.createDirectory(folder);
    if (ending.endsWith(".zip")) {
      output("unzip", "-q", file(ending), "-d", folder);
    } else {
      output("tar", "-xzf", file(ending), "-C", folder);
    }
    return only(folder, "");
  }

  static Path provided(String name) throws IOException, InterruptedException {
    return Path.of(output(ROOT.resolve("bin/provide"), name));
  }

  /** A folder for {@code -I} that has OpenCL's headers and none of this machine's others. */
  static Path openClHeaders(Path folder) throws IOException {
    Path headers = Files.createDirectory(folder.resolve("include"));
    Files.createSymbolicLink(headers.resolve("CL"), Path.of("/usr/include/CL"));
    return headers;
  }

  private static Path only(Path folder, String ending) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(ending)).findAny().orElseThrow();
    }
  }
}
