package cldb.systems;

import static cldb.systems.ProcessResult.command;
import static cldb.systems.ProcessResult.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts with an old glibc and for arm64, under the package that has no Java of its own. */
class OtherLinuxIT {
  private static final Pattern GLIBC_MINOR = Pattern.compile("GLIBC_2\\.(\\d+)");
  private static final String CASES =
      "for name in a_callback_makes_calls_after_its_event_was_released eight_threads_launch_at_once"
          + " a_user_event_holds_back_its_queue; do \"$@\" $name; echo $?; done";

  @TempDir static Path folder;
  private static Path home;
  private static Path headers;

  @BeforeAll
  static void unpack() throws Exception {
    home = Packages.unpack("linux-arm64.tar.gz", folder.resolve("my tools"));
    headers = Packages.openClHeaders(folder);
    output("unzip", "-qj", home.resolve("lib/cldb.jar"), "*/libcldb-icd*", "-d", folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"libcldb-icd.so", "libcldb-icd-arm64.so"})
  void theDriverAsksForNoGlibcAfter217(String driver) throws Exception {
    String needs = output("readelf", "--version-info", folder.resolve(driver));
    assertThat(GLIBC_MINOR.matcher(needs).results().map(found -> Integer.valueOf(found.group(1))))
        .as(needs)
        .isNotEmpty()
        .allMatch(minor -> minor <= 17);
  }

  @Test
  void aHostRunsOnGlibc217() throws Exception {
    Path old = Packages.provided("glibc-2.17");
    Path sysroot = old.resolve("x86_64-conda-linux-gnu/sysroot");
    Path libraries = sysroot.resolve("lib64");
    Path host =
        compile(
            "cc",
            "--sysroot",
            sysroot,
            "-B",
            sysroot.resolve("usr/lib64"),
            "-L",
            libraries,
            "-Wl,-rpath-link," + libraries,
            old.resolve("lib/libOpenCL.so"));
    assertCasesPass(
        libraries.resolve("ld-2.17.so"),
        "--library-path",
        libraries + ":" + old.resolve("lib"),
        host);
  }

  @Test
  void aHostRunsOnArm64() throws Exception {
    assertCasesPass(
        "qemu-aarch64",
        compile("aarch64-linux-gnu-gcc", "/usr/lib/aarch64-linux-gnu/libOpenCL.so.1"));
  }

  @Test
  void thePackageSaysWhichJavaItNeeds() throws Exception {
    ProcessBuilder cldb = command(home.resolve("bin/cldb"), "--version");
    cldb.environment().put("JAVA_HOME", folder.toString());
    ProcessResult outcome = ProcessResult.of(cldb, "");
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains("has no Java of its own; install Java 25");
    assertThat(output("unzip", "-Z1", Packages.file("linux-arm64.vsix")).lines())
        .contains("extension/server/lib/cldb.jar")
        .noneMatch(name -> name.startsWith("extension/server/bin"));
  }

  private static Path compile(String compiler, Object... more) throws Exception {
    Path host = folder.resolve(compiler + "-host");
    var words = new ArrayList<Object>(List.of(compiler, "-I", headers, "-pthread", "-o", host));
    words.add(Packages.HOSTS.resolve("events.c"));
    words.addAll(List.of(more));
    output(words.toArray());
    return host;
  }

  private static void assertCasesPass(Object... host) throws Exception {
    var words =
        new ArrayList<Object>(
            List.of(home.resolve("bin/cldb"), "exec", "--", "sh", "-c", CASES, "sh"));
    words.addAll(List.of(host));
    ProcessBuilder cldb = command(words.toArray());
    cldb.environment().put("JAVA_HOME", System.getProperty("java.home"));
    // A cache that cannot be made starts no training, which would outlast the test.
    cldb.environment()
        .put("XDG_CACHE_HOME", Files.createTempFile(folder, "no", "folder").toString());
    assertThat(ProcessResult.of(cldb, "")).isEqualTo(new ProcessResult(0, "0\n0\n0\n", ""));
  }
}
