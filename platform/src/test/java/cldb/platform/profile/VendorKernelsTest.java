package cldb.platform.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cldb.engine.Argument;
import cldb.engine.Kernel;
import cldb.engine.Launch;
import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.fault.CheckKind;
import cldb.engine.memory.Access;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import cldb.engine.run.PlainRun;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.platform.launchfile.ProfileFile;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs kernels whose results depend on the device, as one work-group, on both tiers. A kernel's
 * {@code // gives:} lines hold the words that it must write, in hexadecimal. {@code // work-items:}
 * is 32 unless it is given, and {@code // options:} has build options.
 */
class VendorKernelsTest {
  private static final Path ROOT =
      Path.of(System.getProperty("cldb.root"), "platform/src/test/resources");

  /** These words are what an H100 or an H200 wrote. */
  @TestFactory
  Stream<DynamicTest> likeNvidiaGivesTheBitsOfTheDevice() throws IOException {
    return tests("nvidia", ProfileFile.vendor("nvidia"));
  }

  /** These are worked out from AMD's specifications. */
  @TestFactory
  Stream<DynamicTest> likeAmdGivesWhatAmdSpecifies() throws IOException {
    return tests("amd", ProfileFile.vendor("amd"));
  }

  private static Stream<DynamicTest> tests(String folder, Profile profile) throws IOException {
    try (Stream<Path> all = Files.list(ROOT.resolve(folder))) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".cl")).sorted().toList();
      assertThat(files).isNotEmpty();
      return files.stream()
          .map(file -> dynamicTest("" + file.getFileName(), () -> check(file, profile)));
    }
  }

  private static void check(Path file, Profile profile) throws IOException {
    SourceFile source = SourceFile.read(file);
    String[] expected = comments(source, "gives").split(" ");
    String size = comments(source, "work-items");
    long[] workItems = {size.isEmpty() ? 32 : Long.parseLong(size)};
    Compilation built =
        Program.compiler()
            .build(
                new CompileRequest(source, comments(source, "options"), ROOT).withProfile(profile));
    Kernel kernel =
        new Program(built.unit().orElseThrow(() -> new AssertionError(built.log())))
            .kernel("test")
            .orElseThrow();
    for (Settings.Tier tier : List.of(Settings.Tier.INTERPRETER, Settings.Tier.JVM)) {
      // Checks rewrite the code, and must not change what it gives.
      Set<CheckKind> checks =
          tier == Settings.Tier.JVM ? CheckKind.defaults() : EnumSet.allOf(CheckKind.class);
      Buffer out = Buffer.collected((long) expected.length * Integer.BYTES);
      var launch =
          new Launch(
              kernel,
              new NdRange(new long[1], workItems, workItems),
              List.of(new Argument.Memory(out, Access.READ_WRITE)),
              1);
      assertThat(new PlainRun(launch, new Settings(checks, tier), _ -> {}).run())
          .noneMatch(fault -> fault.first().kind() == CheckKind.OUT_OF_BOUNDS);
      assertThat(
              Arrays.stream(out.segment().toArray(ValueLayout.JAVA_INT))
                  .mapToObj(Integer::toHexString))
          .as("%s on %s", file.getFileName(), tier)
          .containsExactly(expected);
    }
  }

  private static String comments(SourceFile source, String name) {
    String start = "// " + name + ": ";
    return String.join(
        " ",
        source
            .text()
            .lines()
            .filter(line -> line.contains(start))
            .map(line -> line.split(start, 2)[1])
            .toList());
  }
}
