package cldb.dap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.debugger.DebugSettings;
import cldb.engine.Settings.Tier;
import cldb.frontend.profile.ProfileChoice;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The kernels and the host that the tests debug. Lines are found by comments such as "@store". */
public final class Fixtures {
  private static final Path FOLDER = Path.of("src/test/resources/fixtures").toAbsolutePath();

  public static final Path RENDER = FOLDER.resolve("render.cl");
  public static final Path GROUPS = FOLDER.resolve("groups.cl");
  public static final Path FAULTS = FOLDER.resolve("faults.cl");
  public static final Path VALUES = FOLDER.resolve("values.cl");
  public static final Path MACROS = FOLDER.resolve("macros.cl");
  public static final Path PATHS = FOLDER.resolve("paths.cl");

  /** A launch for the host, and what the host then prints. */
  public static final String RENDER_256 = "render 256 16 0 A:256 byte 0";

  static final String RENDER_SUM =
      "sum A = " + IntStream.range(0, 256).map(i -> (i % 100) * (i % 100) + 7).sum();

  private static Path host;

  private Fixtures() {}

  public static int lineOf(Path file, String mark) {
    List<String> lines = read(file).lines().toList();
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).matches(".*@" + mark + "\\b.*"))
            .findFirst()
            .orElseThrow();
  }

  static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A lone kernel. The arguments are the members of a JSON object. */
  public static Json kernel(Path source, String name, long size, int local, String arguments) {
    return Json.of(
        "source",
        source,
        "kernel",
        name,
        "globalSize",
        List.of(size),
        "localSize",
        List.of(local),
        "kernelArgs",
        JsonParser.parseString("{" + arguments + "}"));
  }

  public static Json render() {
    return kernel(
        RENDER,
        "render",
        256,
        16,
        "out: {count: 256, print: true}, pixmaps: {count: 1}, use_pixmaps: 0");
  }

  static Json reduce() {
    return kernel(
        GROUPS,
        "reduce",
        64,
        16,
        "in: {count: 64, range: [0, 1]}, sums: {count: 4}, scratch: {count: 16}");
  }

  static Json paths() {
    return kernel(PATHS, "paths", 8, 4, "out: {count: 8}");
  }

  static Json spin() {
    return kernel(GROUPS, "spin", 4, 1, "flag: {count: 1}");
  }

  static Json search(long size) {
    return kernel(GROUPS, "search", size, 256, "out: {count: " + size + "}");
  }

  /** What {@code scramble} in groups.cl gives. */
  static long scramble(int seed) {
    int hash = seed;
    for (int round = 0; round < 16; round++) {
      hash = (hash ^ (hash >>> 15)) * (int) 2246822519L + round;
    }
    return Integer.toUnsignedLong(hash);
  }

  /** A run of host.c, which describes the form of the launches. */
  public static Json hosted(Path source, String options, String... launches) {
    var args = new ArrayList<>(List.of(source.toString(), options));
    args.addAll(List.of(launches));
    return Json.of("program", host(), "args", args);
  }

  /** The processes of host.c, also those whose parent has ended. */
  static synchronized List<ProcessHandle> hostProcesses() {
    return host == null
        ? List.of()
        : ProcessHandle.allProcesses()
            .filter(process -> process.info().command().orElse("").equals(host.toString()))
            .toList();
  }

  /** For debugging on the engine alone, with nothing written to files. */
  public static DebugSettings settings(boolean stopOnEntry, Tier tier) {
    return new DebugSettings(
        stopOnEntry, null, null, false, tier, null, null, null, null, ProfileChoice.NONE);
  }

  public static synchronized Path host() {
    if (host == null) {
      host = compile(FOLDER.resolve("host.c"));
    }
    return host;
  }

  static Path compile(Path source) {
    try {
      Path program = Files.createTempFile("cldb-test-host", "");
      program.toFile().deleteOnExit();
      Process cc =
          new ProcessBuilder(
                  "cc", "-g", "-o", program.toString(), source.toString(), "-pthread", "-lOpenCL")
              .redirectErrorStream(true)
              .start();
      String complaints = new String(cc.getInputStream().readAllBytes(), UTF_8);
      assertEquals(0, cc.waitFor(), complaints);
      return program;
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
