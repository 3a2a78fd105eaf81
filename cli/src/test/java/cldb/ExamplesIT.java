package cldb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples with hosts. The expected output is what they print on PoCL. */
class ExamplesIT {
  private static final String CLDB = System.getProperty("cldb.command");
  private static final Path EXAMPLES = Path.of(System.getProperty("cldb.root"), "test-kernels");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @TempDir Path folder;

  @Test
  void theJavaHostFindsEdges() throws Exception {
    copy("sobel");
    String jocl =
        Path.of(org.jocl.CL.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    assertThat(
            run(
                CLDB,
                "exec",
                "--check",
                "data-race,leak",
                "--",
                JAVA,
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                jocl,
                "Sobel.java"))
        .isEqualTo("wrote edges.pgm; 6914 pixels are on an edge\n");
  }

  @Test
  void thePythonHostTransportsPhotons() throws Exception {
    copy("photons");
    assertThat(run(CLDB, "exec", "--", "./photons.py"))
        .isEqualTo("reflected 0.10\nabsorbed 0.25\ntransmitted 0.66\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tonemap/tonemap", "sobel/sobel", "photons/transport"})
  void eachKernelRunsAlone(String name) throws Exception {
    assertThat(run(CLDB, "run", EXAMPLES.resolve(name + ".cldb.json").toString()))
        .doesNotContain("error", "warning");
  }

  private void copy(String example) throws IOException {
    try (Stream<Path> files = Files.list(EXAMPLES.resolve(example))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }

  private String run(String... command) throws IOException, InterruptedException {
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
