package cldb.platform.random;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.CheckKind;
import cldb.engine.jit.VectorTwins;
import cldb.engine.loops.LoopTwins;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import cldb.frontend.tree.TranslationUnit;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Random kernels give the same results on all tiers as on PoCL, and no check finds fault with them.
 * The properties {@code cldb.random.count} and {@code cldb.random.seed} ask for more, or for
 * others. A kernel that fails is left in {@code target}.
 */
class RandomKernelTest {
  private static final long COUNT = Long.getLong("cldb.random.count", 24);
  private static final long FIRST_SEED = Long.getLong("cldb.random.seed", 0);

  private static int vectorizedKernels;

  @AfterAll
  static void mostHaveRunVectorCode() {
    assertTrue(vectorizedKernels >= COUNT * 3 / 4, vectorizedKernels + " of " + COUNT);
  }

  @TestFactory
  Stream<DynamicTest> agreeWithPocl() {
    Pocl pocl = new Pocl();
    return LongStream.range(FIRST_SEED, FIRST_SEED + COUNT)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> compare(seed, pocl)))
        .onClose(pocl::close);
  }

  private static void compare(long seed, Pocl pocl) throws IOException {
    Path file = Files.createDirectories(Path.of("target")).resolve("random-" + seed + ".cl");
    String source = RandomKernel.source(seed);
    Files.writeString(file, source);
    Compilation compilation =
        Program.compiler().build(new CompileRequest(SourceFile.read(file), "-w", Path.of(".")));
    TranslationUnit unit =
        compilation.unit().orElseThrow(() -> new AssertionError(compilation.log()));
    Kernel kernel = new Program(unit).kernel(RandomKernel.NAME).orElseThrow();
    long[] expected = pocl.run(source);
    for (Tier tier : List.of(Tier.INTERPRETER, Tier.JVM)) {
      for (Set<CheckKind> checks : List.of(CheckKind.defaults(), EnumSet.allOf(CheckKind.class))) {
        Settings settings = new Settings(checks, tier);
        assertArrayEquals(expected, run(kernel, settings), file + " with " + settings);
      }
    }
    long vectorized =
        VectorTwins.compare(launch(kernel, results()), launch(kernel, results()), file.toString());
    vectorizedKernels += vectorized > 0 ? 1 : 0;
    Buffer looped = results();
    LoopTwins.compare(launch(kernel, looped), launch(kernel, results()));
    assertArrayEquals(expected, looped.segment().toArray(ValueLayout.JAVA_LONG), file.toString());
    Files.delete(file);
  }

  private static Buffer results() {
    return Buffer.collected(RandomKernel.GLOBAL_SIZE * Long.BYTES);
  }

  private static Launch launch(Kernel kernel, Buffer out) {
    NdRange range =
        new NdRange(
            new long[1],
            new long[] {RandomKernel.GLOBAL_SIZE},
            new long[] {RandomKernel.LOCAL_SIZE});
    return new Launch(kernel, range, List.of(new Argument.Memory(out, Access.READ_WRITE)), 1);
  }

  private static long[] run(Kernel kernel, Settings settings) {
    Buffer out = results();
    assertEquals(List.of(), new PlainRun(launch(kernel, out), settings, _ -> {}).run());
    return out.segment().toArray(ValueLayout.JAVA_LONG);
  }
}
