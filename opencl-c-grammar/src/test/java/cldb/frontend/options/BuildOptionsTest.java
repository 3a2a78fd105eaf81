package cldb.frontend.options;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildOptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -g -s a.cl -DX | a.cl | -DX
          -DX -p "My Kernels/a.cl" -w | My Kernels/a.cl | -DX -w
          -s My Kernels/a.cl -I "x y" | My Kernels/a.cl | -I "x y"
          -s 'a b.cl' | a b.cl | ``
          -s"a b.cl" -g | a b.cl | ``
          -s a\\ b.cl | a b.cl | ``
          -s "C:\\\\src\\\\a.cl" | C:\\\\src\\\\a.cl | ``
          -s src\\it's.cl -save-temps | src\\it's.cl | -save-temps
          """)
  void takesOutTheSourcePath(String text, String path, String forDevice) {
    BuildOptions options = BuildOptions.parse(text);
    assertEquals(Optional.of(path), options.sourcePath());
    assertEquals(forDevice, options.forDevice());
    assertTrue(options.isValid());
  }

  @Test
  void aDeviceTakesItsOwnOptionsInSilence() {
    BuildOptions options =
        BuildOptions.parse("-cl-nv-arch sm_80 -cl-nv-verbose -O3", 300, List.of("-cl-nv-"));
    assertEquals(300, options.version());
    assertEquals(
        List.of("build option '-O3' is ignored"),
        options.diagnostics().stream()
            .map(diagnostic -> diagnostic.message().split(";", 2)[0])
            .toList());
  }

  @Test
  void sourceOptionWithNoPathLeavesTheNextOption() {
    BuildOptions options = BuildOptions.parse("-g -s -D N=4");
    assertEquals(List.of(new BuildOptions.Define("N", "4")), options.defines());
    assertEquals(
        "warning: build option '-s' has no path after it [build-option]",
        options.diagnostics().getFirst().headline());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-cl-nv-verbose",
        "-O3",
        "-fno-bin-llvmir",
        "-mllvm -anything",
        "-cl-intel-greater-than-4GB-buffer-required"
      })
  void vendorsOptionsOnlyWarn(String text) {
    BuildOptions options = BuildOptions.parse(text);
    assertTrue(options.isValid());
    assertEquals(1, options.diagnostics().size());
    assertEquals(text, options.forDevice());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-invalid-",
        "stray",
        "-D",
        "-I -w",
        "-D=1",
        "-D1X",
        "-cl-std=CL9.9",
        "-cl-std=CLC++"
      })
  void refuses(String text) {
    assertFalse(BuildOptions.parse(text).isValid());
  }

  @Test
  void suggestsTheStandardOption() {
    assertTrue(
        BuildOptions.parse("-cl-mad-enabel")
            .diagnostics()
            .getFirst()
            .message()
            .endsWith("did you mean '-cl-mad-enable'?"));
  }

  @Test
  void keepsCharacterConstantsAndEmptyValues() {
    assertEquals(
        List.of(new BuildOptions.Define("C", "'a'"), new BuildOptions.Define("E", "")),
        BuildOptions.parse("-DC='a'\n\t-DE=\0").defines());
  }

  @Test
  void tellsEscapedQuotesFromTheEndOfAWindowsFolder() {
    BuildOptions options =
        BuildOptions.parse(
            "-I \"C:\\my dir\\\" -DS=\"\\\"a b\\\" \\\"c\\\"\" -isystem sys -Iinc -w");
    assertEquals(List.of("C:\\my dir\\", "sys", "inc"), options.includeDirectories());
    assertEquals(List.of(new BuildOptions.Define("S", "\"a b\" \"c\"")), options.defines());
    assertEquals("-DS=\"\\\"a b\\\" \\\"c\\\"\" -w", options.withoutIncludeDirectories());
  }

  @Test
  void findsPathsWrittenForWindows(@TempDir Path folder) throws IOException {
    Path file =
        Files.createFile(Files.createDirectory(folder.resolve("My Kernels")).resolve("Blur.cl"));
    assertEquals(Optional.of(file), HostPaths.find(".\\\\my kernels\\\\BLUR.CL", folder));
    assertEquals(Optional.empty(), HostPaths.find("My Kernels/other.cl", folder));
    assertEquals(Optional.empty(), HostPaths.find("a\0b", folder));
  }
}
