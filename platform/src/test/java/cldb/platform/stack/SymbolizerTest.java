package cldb.platform.stack;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.platform.stack.Symbolizer.Symbol;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a machine gives with each tool, and with none. */
class SymbolizerTest {
  /** Prints the address of its call. */
  private static final String PROGRAM =
      """
      #include <cstdio>
      void tell() { printf("%ld", (long)__builtin_return_address(0) - 1); }
      inline __attribute__((always_inline)) void inner() { tell(); }
      extern "C" void shown() {}
      namespace app { void outer(int) { inner(); } }
      int main() { app::outer(1); }
      """;

  @TempDir static Path folder;
  private static long address;

  @BeforeAll
  static void build() throws Exception {
    Files.writeString(folder.resolve("a b.cpp"), PROGRAM);
    run("c++", "-g", "-no-pie", "-Wl,--export-dynamic-symbol=shown", "-o", "full", "a b.cpp");
    run("strip", "-g", "-o", "named", "full");
    run("strip", "-o", "stripped", "full");
    address = Long.parseLong(run("./full"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"llvm-symbolizer", "addr2line", "eu-addr2line"})
  void eachToolSaysWhatTheFileHoldsAndNoMore(String name) throws Exception {
    var tool = SymbolTool.ALL.stream().filter(command -> command.contains(name)).toList();
    String source = folder.toRealPath().resolve("a b.cpp").toString();
    assertThat(ask("full", tool))
        .satisfiesExactly(
            inner -> assertThat(inner.function() + inner.line()).matches("inner(\\(\\))?3"),
            outer -> assertThat(outer).isEqualTo(new Symbol("app::outer(int)", source, 5)));
    assertThat(ask("named", tool)).containsExactly(new Symbol("app::outer(int)", "", 0));
    assertThat(ask("stripped", tool)).isEmpty();
  }

  @Test
  void withNoToolOrOneThatFailsTheFunctionIsStillKnown() throws Exception {
    for (String tool : List.of("no-such-symbolizer", "false")) {
      assertThat(ask("full", List.of(List.of(tool))))
          .containsExactly(new Symbol("_ZN3app5outerEi", "", 0));
    }
  }

  @Test
  void aFileThatIsGoneOrCutShortNamesNothing() throws Exception {
    String build = buildOf(folder.resolve("full"));
    byte[] whole = Files.readAllBytes(folder.resolve("full"));
    Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length / 2));
    for (String name : List.of("cut", "gone")) {
      var binary = new Binary(folder.resolve(name).toString(), build);
      assertThat(ElfSymbolizer.open(binary, SymbolTool.ALL).at(address)).isEmpty();
    }
  }

  @Test
  void aToolEndsWhileEveryThreadOfTheCommonPoolWaits() {
    var lock = new ReentrantLock();
    lock.lock();
    try {
      for (int i = 0; i < 2 * ForkJoinPool.getCommonPoolParallelism() + 4; i++) {
        ForkJoinPool.commonPool()
            .execute(
                () -> {
                  lock.lock();
                  lock.unlock();
                });
      }
      assertThat(
              CompletableFuture.runAsync(
                  SymbolTool.start(SymbolTool.ALL, folder.resolve("full"))::close,
                  Thread.ofPlatform().daemon()::start))
          .succeedsWithin(Duration.ofMinutes(1));
    } finally {
      lock.unlock();
    }
  }

  private static List<Symbol> ask(String file, List<List<String>> tools) throws Exception {
    Path path = folder.resolve(file);
    var binary = new Binary(path.toString(), buildOf(path));
    try (Symbolizer symbolizer = ElfSymbolizer.open(binary, tools)) {
      List<Symbol> first = symbolizer.at(address);
      assertThat(symbolizer.at(address)).isEqualTo(first);
      return first;
    }
  }

  private static String run(String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = process.inputReader().readAllAsString();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static String buildOf(Path path) throws Exception {
    return ElfSymbolizer.buildOf(path, ElfSymbolizer.read(path));
  }
}
