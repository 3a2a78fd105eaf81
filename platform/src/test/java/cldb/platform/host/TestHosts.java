package cldb.platform.host;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Compiles the C hosts among the test resources against the system's ICD loader. */
final class TestHosts {
  static final Path SOURCES =
      Path.of(System.getProperty("cldb.root"), "platform/src/test/resources/cldb/platform/host");

  private TestHosts() {}

  static Path compile(String name, Path folder) throws IOException, InterruptedException {
    Path program = Files.createDirectories(folder.resolve("a host's folder")).resolve(name);
    Process compiler =
        new ProcessBuilder(
                "cc",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-pthread",
                "-o",
                program.toString(),
                SOURCES.resolve(name + ".c").toString(),
                "-lOpenCL")
            .redirectErrorStream(true)
            .start();
    String messages = new String(compiler.getInputStream().readAllBytes());
    assertEquals(0, compiler.waitFor(), messages);
    return program;
  }

  static HostCommand command(Path directory, Object... words) {
    return new HostCommand(
        List.of(words).stream().map(Object::toString).toList(),
        directory,
        Map.of(),
        HostCommand.Streams.PIPED);
  }
}
