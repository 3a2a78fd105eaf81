package cldb.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs a real process: pipes, a terminal, and a disk that takes no more. */
class ShellIT {
  private static final String FILES_OF_100_KB = "ulimit -f 100; ";

  @TempDir Path folder;
  private Process terminal;

  @BeforeEach
  void writeKernels() throws IOException {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        kernel void idle(global int *data) {}
        kernel void chatter(global int *data) { while (data) printf("more\\n"); }
        kernel void spin(global volatile int *data) {
          while (data[0] == 0) {}
        }\
        """);
  }

  private void writeLaunch(String kernel, String more) throws IOException {
    Files.writeString(
        folder.resolve("k.json"),
        """
        {"source": "k.cl", "kernel": "%s", "globalSize": 1,
         "kernelArgs": {"data": {"count": 250000, "shape": [500, 500], %s}}}\
        """
            .formatted(kernel, more));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.npy", "out.png"})
  void saveThatDoesNotFitLeavesTheOlderFile(String name) throws Exception {
    writeLaunch("idle", "\"random\": 1, \"save\": \"" + name + "\"");
    Files.writeString(folder.resolve(name), "older");
    Transcript result = Transcript.ofShell(folder, FILES_OF_100_KB + "cldb run k.json");
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).endsWith("cannot write " + name + ": File too large\n");
    assertThat(folder.resolve(name)).hasContent("older");
    assertThat(folder.toFile().list()).noneMatch(ShellIT::isDraft);
  }

  @Test
  void captureThatDoesNotFitLeavesNothing() throws Exception {
    writeLaunch("idle", "");
    Transcript result = Transcript.ofShell(folder, FILES_OF_100_KB + "cldb run --capture c k.json");
    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains("was not captured: cannot write to c: File too large");
    assertThat(folder.resolve("c")).isEmptyDirectory();
  }

  @Test
  void reportThatDoesNotFitLeavesTheOlderFile() throws Exception {
    writeLaunch("idle", "");
    Files.writeString(folder.resolve("r.sarif"), "older");
    Transcript result =
        Transcript.ofShell(folder, "(ulimit -f 0; cldb run --sarif r.sarif k.json) 2>&1 | cat");
    assertThat(result.out()).endsWith("cldb: error: cannot write r.sarif: File too large\n");
    assertThat(folder.resolve("r.sarif")).hasContent("older");
    assertThat(folder.toFile().list()).noneMatch(ShellIT::isDraft);
  }

  @Test
  void resultsThatCannotBePrintedAreAnError() throws Exception {
    writeLaunch("idle", "\"print\": true");
    assertThat(Transcript.ofShell(folder, "cldb run k.json >/dev/full"))
        .isEqualTo(new Transcript(1, "", "cldb: error: cannot write to standard output\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LC_ALL=C", "LC_ALL= LANG=xx_XX.UTF-8"})
  void pathsWithSpacesAccentsAndLinksWorkInAnyLocale(String locale) throws Exception {
    String script =
        """
        set -e
        mkdir -p 'mes données/en-têtes'; cd 'mes données'
        echo '#define N 7' >'en-têtes/größe.h'
        printf '#include <größe.h>\\nkernel void k(global int *o) { o[0] += N; }' >'é k.cl'
        echo '{"source": "é k.cl", "buildOptions": "-I en-têtes", "globalSize": 1,
          "kernelArgs": {"o": {"count": 1, "save": "résultat 1.npy"}}}' >'à lancer.json'
        cd ..; ln -s 'mes données/à lancer.json' lien.json
        cldb run --capture 'saisie é' lien.json
        test -s 'mes données/résultat 1.npy'
        rm -r 'mes données'
        cldb debug -ex 'break é k.cl:2' -ex run -ex 'print o[0] + N' 'saisie é/1-k/launch.json'
        rm -r 'saisie é' lien.json
        """;
    Files.writeString(folder.resolve("script"), script);
    Transcript result = Transcript.ofShell(folder, "export " + locale + "; . ./script");
    assertThat(result.out()).as(result.err()).contains("at é k.cl:2\n", "o[0] + N = 7");
  }

  private static boolean isDraft(String name) {
    return name.startsWith(".cldb-");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "debug -ex run"})
  void endlessOutputEndsWithItsReader(String command) throws Exception {
    writeLaunch("chatter", "");
    assertThat(Transcript.ofShell(folder, "cldb " + command + " k.json | head -1").out())
        .isEqualTo("more\n");
  }

  @Test
  void bashCompletesOptionsAndTheirValues() throws Exception {
    String line =
        """
        source <(cldb completion)
        COMP_WORDS=(cldb run --check unin) COMP_CWORD=3 COMP_LINE='cldb run --check unin'
        _complete_cldb 2>/dev/null; echo "${COMPREPLY[@]}"
        """;
    assertThat(Transcript.ofShell(folder, line).out()).isEqualTo("uninitialized\n");
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void ctrlCPausesTheKernelAndSparesTheHost() throws Exception {
    Files.writeString(
        folder.resolve("host.py"),
        """
        import numpy, pyopencl as cl, pyopencl.array
        queue = cl.CommandQueue(cl.create_some_context(interactive=False))
        data = cl.array.to_device(queue, numpy.zeros(1, numpy.int32))
        program = cl.Program(queue.context, open('k.cl').read()).build()
        print('spinning', flush=True)
        program.spin(queue, (1,), None, data.data)
        print('host sees', data.get()[0])
        """);
    String inTerminal =
        """
        export TERM=xterm XDG_STATE_HOME=$PWD XDG_CACHE_HOME=$PWD
        exec script -qec 'stty cols 100 rows 30; exec "$CLDB" debug -- /usr/bin/python3 host.py' /dev/null
        """;
    terminal = Transcript.shell(folder, inTerminal).redirectErrorStream(true).start();
    type("(cldb) ", "abandoned\u0003");
    type("Ctrl-D", "run\r");
    type("spinning", "\u0003");
    type("Paused, work-item (0,0,0), launch 1, spin", "whatis da\t\r");
    type("volatile int *", "set var data[0] = 42\rcontinue\r");
    type("host sees 42", "");
    type("[finished]", "quit\r");
    assertThat(terminal.waitFor()).isZero();
    assertThat(folder.resolve("cldb/history")).content().contains("whatis data");
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void ctrlCEndsRepeatedStepsAndHistoryNeedNotBeWritable() throws Exception {
    writeLaunch("spin", "");
    String inTerminal =
        """
        export TERM=xterm XDG_STATE_HOME=$PWD/k.cl
        exec script -qec 'stty cols 100 rows 30; exec "$CLDB" debug -ex start k.json' screen
        """;
    terminal = Transcript.shell(folder, inTerminal).redirectErrorStream(true).start();
    type("(cldb) ", "next 999999999\r\u0003");
    type("while (data[0] == 0)", "quit\r");
    assertThat(terminal.waitFor()).isZero();
    assertThat(folder.resolve("screen")).content().contains("quit").doesNotContain("Exception");
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void ctrlCPausesOnADumbTerminalToo() throws Exception {
    writeLaunch("spin", "");
    String inTerminal =
        """
        export TERM=dumb XDG_STATE_HOME=$PWD
        exec script -qec 'exec "$CLDB" debug -ex start k.json' /dev/null
        """;
    terminal = Transcript.shell(folder, inTerminal).redirectErrorStream(true).start();
    type("(cldb) ", "continue\r");
    type("spins here", "\u0003");
    type("Paused", "quit\r");
    assertThat(terminal.waitFor()).isZero();
  }

  @AfterEach
  void endTerminal() {
    if (terminal != null) {
      terminal.descendants().forEach(ProcessHandle::destroyForcibly);
      terminal.destroyForcibly();
    }
  }

  private void type(String after, String keys) throws IOException {
    var screen = new StringBuilder();
    while (screen.indexOf(after) < 0) {
      int next = terminal.getInputStream().read();
      assertThat(next).as("'%s' after:\n%s", after, screen).isNotNegative();
      screen.append((char) next);
    }
    terminal.getOutputStream().write(keys.getBytes(UTF_8));
    terminal.getOutputStream().flush();
  }
}
