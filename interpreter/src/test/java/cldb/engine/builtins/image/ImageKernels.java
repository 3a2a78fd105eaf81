package cldb.engine.builtins.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.FaultCount;
import cldb.engine.memory.Access;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Runs kernels whose arguments are images. */
final class ImageKernels {
  private ImageKernels() {}

  static Program build(String text) {
    CompileRequest request =
        new CompileRequest(SourceFile.of("test.cl", text), "-cl-std=CL3.0", Path.of("."));
    Compilation compilation = Program.compiler().build(request);
    return new Program(compilation.unit().orElseThrow(() -> new AssertionError(compilation.log())));
  }

  /** Checks, on both tiers, what one work-item prints, followed by its faults. */
  static void assertOutput(String expected, Program program, Supplier<List<Image>> images) {
    NdRange range = new NdRange(new long[] {0}, new long[] {1}, new long[] {1});
    Set<CheckKind> checks = CheckKind.defaults();
    for (Settings.Tier tier : List.of(Settings.Tier.INTERPRETER, Settings.Tier.JVM)) {
      List<Argument> arguments =
          images.get().stream()
              .<Argument>map(image -> new Argument.ImageMemory(image, Access.READ_WRITE))
              .toList();
      Launch launch = new Launch(program.kernels().getFirst(), range, arguments, 1);
      StringBuilder output = new StringBuilder();
      PlainRun run =
          new PlainRun(
              launch, new Settings(checks, tier), text -> output.append(new String(text, UTF_8)));
      for (FaultCount fault : run.run()) {
        assertEquals(CheckKind.OUT_OF_BOUNDS, fault.first().kind());
        output.append(' ').append(fault.first().message());
      }
      assertEquals(expected, output.toString(), () -> tier + " on " + images.get().getFirst());
    }
  }
}
