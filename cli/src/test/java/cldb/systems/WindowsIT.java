package cldb.systems;

import static cldb.systems.ProcessResult.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cldb.dap.Editor;
import cldb.dap.Json;
import cldb.platform.host.HostCase;
import cldb.platform.host.WindowsHostCases;
import cldb.systems.Wine.Width;
import java.io.BufferedReader;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The package for Windows, under Wine, with hosts of both widths. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WindowsIT {
  private static final String RENDER =
      """
      #include <gain.h>
      kernel void render(global int *pixels) {
        int i = get_global_id(0);
        pixels[i] *= GAIN;
        if (i == 0) printf("kernel\\n");
      }
      """;
  private static final String RENDERED = "before\nkernel\npixel 15\n";
  private static final Map<Width, String> HOSTS = new EnumMap<>(Width.class);

  private static Wine wine;
  private static String render;
  private static String options;

  @BeforeAll
  @Timeout(900)
  static void unpackAndCompile() throws Exception {
    wine = new Wine();
    assertThat(run("--version").out()).startsWith("cldb ");
    for (Width width : Width.values()) {
      HOSTS.put(width, wine.name(wine.compileWithPdb(width, "host")));
    }
    Path headers = Files.createDirectories(wine.folder.resolve("my kernels/en-têtes"));
    Files.writeString(headers.resolve("gain.h"), "#define GAIN 3\r\n");
    render =
        wine.name(
            Files.writeString(headers.resolveSibling("render.cl"), RENDER.replace("\n", "\r\n")));
    options = "-g -s \"" + render + "\" -I \"" + wine.name(headers).replace("C:", "c:") + "\"";
    while (wine.isMakingCache()) {
      Thread.sleep(200);
    }
  }

  @AfterAll
  static void remove() throws Exception {
    wine.close();
  }

  private static ProcessResult run(Object... words) throws Exception {
    return ProcessResult.of(wine.cldb(words), "");
  }

  private static Process start(Object... words) throws Exception {
    return wine.cldb(words).redirectError(Redirect.DISCARD).start();
  }

  private static void awaitLine(Process process, String start) throws Exception {
    BufferedReader lines = process.inputReader(UTF_8);
    assertThat(lines.lines().filter(line -> line.startsWith(start)).findFirst()).isPresent();
  }

  @Test
  void theFirstRunHasMadeACacheThatLaterOnesUse() throws Exception {
    ProcessBuilder cldb = wine.cldb("--version");
    cldb.environment().put("CLDB_JAVA_OPTIONS", "-Xlog:class+load");
    assertThat(
            ProcessResult.of(cldb, "")
                .out()
                .lines()
                .filter(line -> line.contains(" cldb.cli.Main ")))
        .singleElement()
        .asString()
        .endsWith("shared objects file");
  }

  @ParameterizedTest
  @EnumSource
  void theHostCasesPass(Width width) throws Exception {
    String classes =
        Stream.concat(
                Stream.of(wine.home.resolve("lib/cldb.jar")),
                Stream.of(HostCase.class, Assertions.class)
                    .map(
                        type ->
                            new File(
                                    type.getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .getPath())
                                .toPath()))
            .map(wine::name)
            .collect(Collectors.joining(";"));
    var words =
        new ArrayList<Object>(
            List.of(
                wine.home.resolve("runtime/bin/java.exe"),
                "@" + wine.name(wine.home.resolve("lib/jvm.options")),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classes,
                WindowsHostCases.class.getName(),
                wine.name(Packages.HOSTS)));
    for (String file : HostCase.FILES) {
      words.add(wine.name(wine.compileCases(width, file)));
    }
    ProcessResult outcome = ProcessResult.of(wine.command(words.toArray()), "");
    assertThat(outcome.code()).as(outcome.err()).isZero();
    assertThat(outcome.out().lines())
        .hasSizeGreaterThan(40)
        .allMatch(line -> line.startsWith("passed "));
  }

  @ParameterizedTest
  @EnumSource
  void anEditorStopsAndStepsInAHost(Width width) throws Exception {
    try (var editor = new Editor(start("dap"))) {
      String asVsCodeWritesIt = render.replace("C:", "c:");
      editor.request(
          "setBreakpoints",
          "source",
          Json.of("path", asVsCodeWritesIt),
          "breakpoints",
          List.of(Json.of("line", 4, "condition", "i == 5")));
      editor.start(
          Json.of("program", HOSTS.get(width), "args", List.of("renders", render, options)));
      assertThat(editor.stopped().text("reason")).isEqualTo("breakpoint");
      assertThat(editor.frames().getFirst().get("source").text("path"))
          .isEqualToIgnoringCase(render);
      assertThat(editor.frames()).anyMatch(frame -> frame.text("name").contains("renders"));
      assertThat(editor.value("pixels[i]")).isEqualTo("5");
      editor.step("next");
      assertThat(editor.line()).isEqualTo(5);
      assertThat(editor.value("pixels[i]")).isEqualTo("15");
      assertThat(editor.finish()).isZero();
      assertThat(editor.output()).contains("pixel 15");
    }
  }

  @Test
  @OnlyWithAll
  void aHostAttachesByName() throws Exception {
    try (var editor = new Editor(start("dap"))) {
      editor.start(Json.of("listen", "render", "stopOnEntry", true));
      Process host =
          start(
              "exec", "--attach", "render", "--", HOSTS.get(Width.X86), "renders", render, options);
      editor.stopped();
      assertThat(editor.value("get_global_size(0)")).isEqualTo("8");
      assertThat(editor.finish()).isZero();
      awaitLine(host, "pixel 15");
      assertThat(host.waitFor()).isZero();
    }
  }

  @Test
  @OnlyWithAll
  void aCaptureAndItsReportHoldPathsOfWindows() throws Exception {
    assertThat(
            run(
                    "exec",
                    "--capture",
                    "saisie é",
                    "--",
                    HOSTS.get(Width.X64),
                    "renders",
                    render,
                    options)
                .out())
        .isEqualTo(RENDERED);
    ProcessResult replay =
        ProcessResult.of(
            wine.cldb("debug", "SAISIE É\\1-render\\launch.json"),
            "break render.cl:5 if i == 5\r\nrun\r\nprint pixels[i]\r\n");
    assertThat(replay.out()).as(replay.err()).contains("pixels[i] = 15");
  }

  @Test
  void vectorCodeGivesTheInterpretersResults() throws Exception {
    Files.writeString(
        wine.folder.resolve("lanes.cl"),
        """
      kernel void lanes(global float16 *out) {
        float16 x = get_global_id(0);
        for (int i = 0; i < get_global_id(0) % 7; i++) x = x.s123456789abcdef0 * 0.7f + exp(-x);
        out[get_global_id(0)] = x;
      }
      """);
    List<byte[]> results = new ArrayList<>();
    for (String tier : List.of("interpreter", "vector")) {
      Files.writeString(
          wine.folder.resolve("lanes.cldb.json"),
          """
      { "source": "lanes.cl", "globalSize": 4096, "localSize": 64,
        "kernelArgs": { "out": { "count": 4096, "save": "lanes.bin" } } }
      """);
      ProcessResult outcome = run("run", "--tier", tier, "lanes.cldb.json");
      assertThat(outcome.code()).as(outcome.err()).isZero();
      results.add(Files.readAllBytes(wine.folder.resolve("lanes.bin")));
    }
    assertThat(results.getLast()).isEqualTo(results.getFirst());
  }

  @Test
  void aLaunchFileRunsAndReplacesItsOutput() throws Exception {
    Path result = Files.writeString(wine.folder.resolve("my kernels/résultat.bin"), "older");
    Files.writeString(
        result.resolveSibling("render.cldb.json"),
        """
        {
          "source": "render.cl", "buildOptions": "-I en-têtes", "globalSize": 1, "like": "nvidia",
          "kernelArgs": { "pixels": { "values": [5], "save": "résultat.bin" } }
        }
        """
            .replace("\n", "\r\n"));
    ProcessResult outcome = run("run", "my kernels\\render.cldb.json");
    assertThat(outcome.code()).as(outcome.err()).isZero();
    assertThat(result).hasBinaryContent(new byte[] {15, 0, 0, 0});
  }

  @Test
  void aRecordingReplaysHereAndOnLinuxAndIsTheSameInBothWidths() throws Exception {
    for (Width width : Width.values()) {
      String host = HOSTS.get(width);
      assertThat(run("exec", "--record", "é " + width, host, "renders", render, options))
          .isEqualTo(new ProcessResult(0, RENDERED, ""));
    }
    assertThat(run("run", "é X86"))
        .isEqualTo(new ProcessResult(0, "kernel\n", "cldb: note: replayed 1 launch\n"));
    ProcessResult comparison = run("compare", "é X86", "é X64");
    assertThat(comparison.code()).as(comparison.toString()).isZero();
    assertThat(output(System.getProperty("cldb.command"), "run", wine.folder.resolve("é X86")))
        .isEqualTo("kernel");
  }

  @ParameterizedTest
  @EnumSource
  @OnlyWithAll
  void aHostHasItsOwnSizesAndItsKernels64Bits(Width width) throws Exception {
    assertThat(run("exec", HOSTS.get(width), "measures").out())
        .isEqualTo("host " + (width == Width.X64 ? 16 : 8) + ", kernel 16\n");
  }

  @Test
  void aFailedCallNamesItsLineFromThePdbFile() throws Exception {
    List<String> source =
        Files.readAllLines(Packages.ROOT.resolve("cli/src/test/resources/windows/host.c"));
    long line = source.stream().takeWhile(text -> !text.contains("@asks")).count() + 1;
    assertThat(run("exec", HOSTS.get(Width.X86), "fails").err()).contains("host.c:" + line + "\n");
  }

  @Test
  void argumentsInputAndJavaOptionsReachTheHostExactly() throws Exception {
    var words = List.of("", "*", "a \"b\" c\\", "\\\"", "%PATH% & ^", "é 日本");
    var command = new ArrayList<Object>(List.of("exec", "--", "x64/host", "echoes"));
    command.addAll(words);
    ProcessBuilder cldb = wine.cldb(command.toArray());
    cldb.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");
    String echo = words.stream().map(word -> "<" + word + ">\n").collect(Collectors.joining());
    assertThat(ProcessResult.of(cldb, "A"))
        .isEqualTo(new ProcessResult('A', echo + "-XX:+UseG1GC\n", ""));
  }

  @Test
  @OnlyWithAll
  void everyWayOfLoadingOpenClLeadsToCldb() throws Exception {
    var script = new ArrayList<>(List.of("@echo off"));
    for (Width width : Width.values()) {
      Path folder =
          wine.folder.relativize(wine.compile(width, "loading", "loading.exe").getParent());
      wine.compile(width, "host", "plugin.dll", "-shared");
      for (String way : List.of("OpenCL.dll", "loader", "plugin.dll measures")) {
        script.add(folder + "\\loading " + way);
      }
    }
    script.add("x64\\host starts x86\\host.exe measures");
    Files.write(wine.folder.resolve("all ways.bat"), script);
    String platforms = "cldb\n".repeat(3);
    assertThat(run("exec", "all ways").out())
        .isEqualTo(
            platforms + "host 16, kernel 16\n" + platforms + "host 8, kernel 16\n".repeat(2));
  }

  @Test
  @OnlyWithAll
  void aHostThatKeepsCldbOutIsToldWhatToDo() throws Exception {
    assertThat(run("exec", "cmd", "/c", "exit").err())
        .contains("never loaded cldb's platform", "move it out of the program's folder");
  }

  @Test
  @OnlyWithAll
  void aCrashIsNamed() throws Exception {
    assertThat(run("exec", HOSTS.get(Width.X86), "crashes").err())
        .contains("the host program was ended by an access violation (0xC0000005)");
  }

  @Test
  @OnlyWithAll
  void killingCldbEndsTheHostAndItsChildren() throws Exception {
    Process cldb = start("exec", HOSTS.get(Width.X64), "starts", "x86\\host.exe", "waits");
    awaitLine(cldb, "spinning");
    List<ProcessHandle> hosts = wine.running("host.exe");
    cldb.destroyForcibly();
    assertThat(hosts).hasSize(2);
    for (ProcessHandle host : hosts) {
      host.onExit().get();
    }
  }

  @Test
  @OnlyWithAll
  void killingTheHostEndsCldb() throws Exception {
    Process cldb = start("exec", HOSTS.get(Width.X86), "waits");
    awaitLine(cldb, "spinning");
    wine.running("host.exe").forEach(ProcessHandle::destroyForcibly);
    cldb.waitFor();
    assertThat(wine.running(".exe")).isEmpty();
  }

  @Test
  @OnlyWithAll
  void ctrlCPausesAKernelAndSparesTheHost() throws Exception {
    ProcessBuilder cldb = wine.cldb();
    cldb.environment().put("CLDB", wine.home.resolve("bin/cldb.exe").toString());
    String inTerminal = "stty cols 100 rows 30; exec wine \"$CLDB\" debug -- x64/host.exe spins";
    Process terminal =
        cldb.command("script", "-qec", inTerminal, "/dev/null").redirectErrorStream(true).start();
    type(terminal, "(cldb)", "run\r");
    type(terminal, "spinning", "\u0003");
    type(terminal, "Paused", "set var a[0] = 42\rcontinue\r");
    type(terminal, "ended", "quit\r");
    assertThat(terminal.waitFor()).isZero();
  }

  private static void type(Process terminal, String after, String keys) throws Exception {
    var screen = new StringBuilder();
    while (screen.indexOf(after) < 0) {
      int next = terminal.getInputStream().read();
      assertThat(next).as("'%s' after:\n%s", after, screen).isNotNegative();
      screen.append((char) next);
    }
    terminal.getOutputStream().write(keys.getBytes(UTF_8));
    terminal.getOutputStream().flush();
  }

  @Test
  @OnlyWithAll
  void doctorIsContentWithNoOpenCl() throws Exception {
    ProcessResult doctor = run("doctor");
    assertThat(doctor.code()).isZero();
    assertThat(doctor.out())
        .contains("Debugging needs none", "a host program finds cldb's platform");
  }

  /** The device is Linux's, and could not open a header by a path of Windows. */
  @Test
  @OnlyWithAll
  void aRealDeviceRunsAHostsKernel() throws Exception {
    Files.writeString(wine.folder.resolve("plain.cl"), RENDER.replace("#include <gain.h>", ""));
    try (var _ = wine.withRealDevices()) {
      assertThat(
              run(
                      "exec",
                      "--device",
                      "portable",
                      HOSTS.get(Width.X86),
                      "renders",
                      "plain.cl",
                      "-DGAIN=3")
                  .out())
          .endsWith("pixel 15\n");
    }
  }

  @Test
  void theExtensionHoldsTheLauncherAndItsRuntime() throws Exception {
    assertThat(output("unzip", "-Z1", Packages.file("win32-x64.vsix")).lines())
        .contains("extension/server/bin/cldb.exe", "extension/server/runtime/bin/server/jvm.dll");
  }
}
