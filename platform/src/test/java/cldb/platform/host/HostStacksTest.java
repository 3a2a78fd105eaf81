package cldb.platform.host;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.platform.stack.HostFrame;
import cldb.platform.stack.HostFrame.Owner;
import cldb.platform.stack.HostStack;
import cldb.platform.trace.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stacks of real hosts. Each is looked at only when its host has ended. */
@Timeout(120)
class HostStacksTest {
  private static final Path SOURCES = TestHosts.SOURCES.resolve("stacks");
  private static final String PYTHON = "/usr/bin/python3";

  private Path folder;

  @BeforeEach
  void chooseFolder(@TempDir Path scratch) throws IOException {
    folder = Files.createDirectory(scratch.resolve("a host's földer")).toRealPath();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2", "-no-pie", "-Wl,--build-id=none"})
  void callsThatDifferOnlyFurtherOutAreToldApartAndRepeatsShareAStack(String flag)
      throws Exception {
    List<HostStack> stacks = stacksOf(cHost("-g", flag), "twice");
    for (int i = 0; i < 2; i++) {
      assertThat(own(stacks.get(i)))
          .containsExactly(
              at("inlined", "calls.c", "inlined"),
              at("ask", "calls.c", "ask"),
              at("main", "calls.c", i == 0 ? "first" : "second"));
      assertThat(stacks.get(i + 2)).isSameAs(stacks.get(i));
    }
    assertThat(stacks.getFirst().line().flatMap(HostFrame::path))
        .contains(SOURCES.resolve("calls.c"));
  }

  @Test
  void eachThreadHasItsOwnStack() throws Exception {
    assertThat(own(stacksOf(cHost("-g"), "thread").getFirst()))
        .endsWith(at("on_thread", "calls.c", "thread"));
  }

  @Test
  void theyCanBeTurnedOff() throws Exception {
    assertThat(stacksOf("env", "CLDB_HOST_FRAMES=off", cHost("-g"), "twice"))
        .containsOnly(HostStack.NONE);
  }

  @Test
  void aDeepStackKeepsItsInnermostFrames() throws Exception {
    assertThat(own(stacksOf(cHost("-g"), "deep").getFirst()))
        .startsWith(at("inlined", "calls.c", "inlined"))
        .hasSizeBetween(90, 101);
  }

  @Test
  void withoutDebugInfoThereAreFunctionsAndWithoutSymbolsAddresses() throws Exception {
    assertThat(own(stacksOf(cHost(), "twice").getFirst()))
        .containsExactly("ask in calls", "main in calls");
    assertThat(own(stacksOf(cHost("-s", "-rdynamic"), "twice").getFirst()))
        .satisfiesExactly(
            ask -> assertThat(ask).matches("0x\\p{XDigit}+ in calls"),
            main -> assertThat(main).isEqualTo("main in calls"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Wl,--build-id", "-Wl,--build-id=none"})
  void aProgramThatWasBuiltAgainGivesNoLines(String flag) throws Exception {
    HostStack stack = stacksOf(cHost("-g", flag), "twice").getFirst();
    cHost("-g", "-O2", flag);
    assertThat(own(stack)).isNotEmpty().allMatch(frame -> frame.matches("0x\\S+ in calls"));
  }

  @Test
  void aLibraryIsToldFromTheOneThatTookItsPlace() throws Exception {
    for (String name : List.of("first.so", "second.so")) {
      execute("c++", "-g", "-shared", "-fPIC", "-o", name, source("plugin.cpp"), "-lOpenCL");
    }
    List<HostStack> stacks = stacksOf(cHost("-g"), "plugins", "./first.so", "./second.so");
    assertThat(stacks.stream().map(stack -> stack.line().orElseThrow().library()))
        .containsExactly("first.so", "second.so");
    assertThat(own(stacks.getLast()))
        .startsWith(
            at("filters::Blur<float>::apply(_cl_platform_id*)", "plugin.cpp", "apply"),
            at("run", "plugin.cpp", "run"),
            at("use_plugin", "calls.c", "plugin"));
  }

  @Test
  void rust() throws Exception {
    execute("rustc", "-g", source("calls.rs"));
    assertThat(own(stacksOf(folder.resolve("calls")).getFirst()))
        .startsWith(
            at("calls::Platform<T>::ask", "calls.rs", "ask"),
            at("calls::main", "calls.rs", "main"));
  }

  /** {@code -Dcldb.pythons=A,B} tries other versions. */
  static String[] pythons() {
    return System.getProperty("cldb.pythons", PYTHON).split(",", -1);
  }

  @ParameterizedTest
  @MethodSource("pythons")
  void pythonWithAndWithoutTheGil(String python) throws Exception {
    Path script = Files.copy(source("calls.py"), folder.resolve("calls.py"));
    List<HostStack> stacks = stacksOf(python, "calls.py");
    String call = at("größe", "calls.py", "call");
    assertThat(stacks.stream().map(stack -> own(stack).stream().filter(f -> !f.contains(" in "))))
        .satisfiesExactly(
            held -> assertThat(held).containsExactly(call, at("<module>", "calls.py", "held")),
            free -> assertThat(free).containsExactly(call, at("<module>", "calls.py", "released")),
            other ->
                assertThat(other)
                    .containsExactly(call, at("beside_a_holder", "calls.py", "thread")));
    assertThat(stacks.getFirst().line().flatMap(HostFrame::path)).contains(script);
  }

  @Test
  void theLineIsNotInPyOpenCl() throws Exception {
    HostStack stack = stacksOf(PYTHON, source("binding.py")).getLast();
    assertThat(stack.frames().getFirst().owner()).isEqualTo(Owner.BINDING);
    assertThat(own(stack)).containsExactly(at("<module>", "binding.py", "launch"));
    assertThat(stack.line().orElseThrow()).hasToString(own(stack).getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
  void java(String collector) throws Exception {
    Path file = Files.createDirectories(folder.resolve("src/example")).resolve("Pinned.java");
    Files.copy(source("Pinned.java.txt"), file);
    Path tools = Path.of(System.getProperty("java.home"), "bin");
    Path jocl = Path.of(CL.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    execute(tools.resolve("javac"), "-cp", jocl, "-d", ".", "src/example/Pinned.java");
    HostStack stack =
        stacksOf(tools.resolve("java"), collector, "-Xmx32m", "-cp", ".:" + jocl, "example.Pinned")
            .getLast();
    assertThat(own(stack))
        .containsExactly(
            "Pinned.ask at Pinned.java:" + lineOf("Pinned.java.txt", "ask"),
            "Pinned.main at Pinned.java:" + lineOf("Pinned.java.txt", "main"));
    assertThat(stack.line().flatMap(HostFrame::path)).contains(file);
  }

  private Path cHost(String... flags) throws Exception {
    var command = new ArrayList<Object>(List.of("cc", "-o", "calls", source("calls.c")));
    command.addAll(List.of(flags));
    command.addAll(List.of("-pthread", "-lOpenCL", "-ldl"));
    execute(command.toArray());
    return folder.resolve("calls");
  }

  private void execute(Object... words) throws Exception {
    Process process =
        new ProcessBuilder(Arrays.stream(words).map(Object::toString).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String messages = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as(messages).isZero();
  }

  private List<HostStack> stacksOf(Object... words) throws Exception {
    var recorder = new HostObserver();
    HostExit exit = recorder.run(TestHosts.command(folder, words), HostObserver.PLAIN);
    assertThat(exit.code()).as(recorder.output.toString()).isZero();
    return recorder.problems.stream()
        .filter(problem -> problem.kind() == Problem.Kind.FAILED_CALL)
        .map(Problem::stack)
        .toList();
  }

  private static List<String> own(HostStack stack) {
    return stack.frames().stream()
        .filter(frame -> frame.owner() == Owner.PROGRAM)
        .map(HostFrame::toString)
        .toList();
  }

  private static Path source(String name) {
    return SOURCES.resolve(name);
  }

  private static String at(String function, String file, String mark) throws IOException {
    return function + " at " + file + ":" + lineOf(file, mark);
  }

  private static long lineOf(String file, String mark) throws IOException {
    List<String> lines = Files.readAllLines(source(file));
    return 1 + lines.stream().takeWhile(line -> !line.endsWith("@" + mark)).count();
  }
}
