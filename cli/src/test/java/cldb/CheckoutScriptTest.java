package cldb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests when bin/cldb builds. Maven and Java are stand-ins that take no time. */
class CheckoutScriptTest {
  @TempDir Path scratch;
  private Path checkout;
  private Path source;

  @BeforeEach
  void layOutCheckout() throws IOException {
    checkout = scratch.resolve("my checkout");
    for (String file :
        List.of(
            "bin/cldb",
            "bin/find-jdk",
            "pom.xml",
            "cli/pom.xml",
            "cli/src/main/launcher/jvm.sh",
            "cli/src/main/launcher/jvm.options")) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.copy(
          Path.of(System.getProperty("cldb.root"), file),
          checkout.resolve(file),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
    source = Files.writeString(checkout.resolve("cli/src/main/Main.java"), "first");
    script(
        "tools/mvn",
        """
        echo build >>builds; echo chatter; sleep 0.3
        ! grep -q broken cli/src/main/Main.java || exit 1
        mkdir -p cli/target/quick; cp cli/src/main/Main.java cli/target/quick/cldb.jar
        """);
    script("jdk/bin/javac", "");
    script(
        "jdk/bin/java",
        """
        while [ "$1" != -cp ]; do shift; done
        [ "$3" = cldb.cli.Main ] && printf '%s|%s' "$(cat "$2")" "$4"
        """);
    Files.writeString(scratch.resolve("jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
  }

  @Test
  void buildsOnceForTwoRunsAtOnceAndKeepsStdoutClean() throws Exception {
    Process one = start("a b");
    Process other = start("*");
    assertThat(outputOf(one)).isEqualTo("first|a b");
    assertThat(outputOf(other)).isEqualTo("first|*");
    assertThat(outputOf(start("c"))).isEqualTo("first|c");
    assertThat(checkout.resolve("builds")).hasContent("build");
  }

  @Test
  void buildsAgainWhenSourceChanges() throws Exception {
    outputOf(start("x"));
    Files.writeString(source, "second");
    assertThat(outputOf(start("x"))).isEqualTo("second|x");
  }

  @Test
  void neverRunsOldCodeAfterFailedBuild() throws Exception {
    outputOf(start("x"));
    Files.writeString(source, "broken");
    Process failed = start("x");
    assertThat(outputOf(failed)).isEmpty();
    assertThat(failed.exitValue()).isEqualTo(1);
    assertThat(new String(failed.getErrorStream().readAllBytes(), UTF_8))
        .contains("chatter", "the build failed");
  }

  @Test
  void takesOverTheLockOfKilledBuild() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    Path built = Files.createDirectories(checkout.resolve("cli/target/launcher"));
    Files.createSymbolicLink(built.resolve("lock"), Path.of(Long.toString(ended.pid())));
    assertThat(outputOf(start("x"))).isEqualTo("first|x");
  }

  private void script(String name, String text) throws IOException {
    Path file = scratch.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Process start(String argument) throws IOException {
    var builder = new ProcessBuilder(checkout.resolve("bin/cldb").toString(), argument);
    builder.environment().put("JAVA_HOME", scratch.resolve("jdk").toString());
    builder.environment().put("PATH", scratch.resolve("tools") + ":" + System.getenv("PATH"));
    return builder.start();
  }

  private static String outputOf(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }
}
