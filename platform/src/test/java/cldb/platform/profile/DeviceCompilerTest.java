package cldb.platform.profile;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Program;
import cldb.frontend.Compilation;
import cldb.frontend.CompileRequest;
import cldb.frontend.profile.Profile;
import cldb.frontend.source.SourceFile;
import cldb.platform.launchfile.ProfileFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a played device's compiler refuses, though cldb's own takes it. */
class DeviceCompilerTest {
  private static final Profile NVIDIA = ProfileFile.vendor("nvidia");
  private static final Profile FLOATS_ONLY =
      ProfileFile.parse("{\"extensions\": [\"cl_khr_icd\"]}", Path.of("p.json"));
  private static final String ENABLE_HALF = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";

  private static Compilation build(Profile profile, String before, String body) {
    String source = before + "\nkernel void k(global float *f, global half *h) { " + body + " }";
    return Program.compiler()
        .build(
            new CompileRequest(SourceFile.of("k.cl", source), "", Path.of("."))
                .withProfile(profile));
  }

  private static void assertBuilds(Compilation built) {
    assertThat(built.unit()).as(built.log()).isPresent();
  }

  private static void assertRefused(Compilation built, String... words) {
    assertThat(built.unit()).isEmpty();
    assertThat(built.log().lines().filter(line -> line.contains("error")).findFirst().orElseThrow())
        .contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "double d = *f;",
        "double4 d;",
        "global double *p;",
        "struct { double d; } s;",
        "*f = (double)*f / 3;",
        "*f = convert_double(*f);"
      })
  void doubleNeedsItsExtension(String body) {
    assertRefused(build(FLOATS_ONLY, "", body), "cl_khr_fp64");
    assertBuilds(build(NVIDIA, "", body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "half x;",
        "half4 x[2];",
        "*f = h[1];",
        "*h = *f;",
        "*h += 1;",
        "*f = (half)*f;",
        "*f = 1.0h;",
        "*f = convert_half(*f);"
      })
  void halfNeedsItsExtensionOrOnNvidiaItsPragma(String body) {
    assertRefused(build(FLOATS_ONLY, ENABLE_HALF, body), "cl_khr_fp16");
    assertRefused(build(NVIDIA, "", body), "cl_khr_fp16", "#pragma");
    assertBuilds(build(NVIDIA, ENABLE_HALF, body));
    assertBuilds(build(Profile.OWN, "", body));
  }

  @ParameterizedTest
  @ValueSource(strings = {"void g(half x) {}", "half g(void);"})
  void noFunctionTakesOrGivesAHalf(String function) {
    assertRefused(build(FLOATS_ONLY, function, ""), "cl_khr_fp16");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vstore_half(vload_half(0, &h[1]), sizeof(*h), h + 1);",
        "char isFloat[sizeof(0.1) == 4 ? 1 : -1];",
        "*f = pow(*f, 2) * 0.5 + INFINITY + NAN + HUGE_VALF + MAXFLOAT;",
        "printf(\"%f\", *f);"
      })
  void floatsAndStoredHalvesNeedNoExtension(String body) {
    assertBuilds(build(FLOATS_ONLY, "", body));
  }

  @Test
  void theTablesThatKernelsUseMustFitNvidiasBank() {
    String tables =
        """
        constant uint a[16000] = {1}, fits[384] = {2}, over[385] = {3};
        uint fromA(int i) { return a[i]; }
        uint unused(int i) { return over[i]; }""";
    String tooMuch = "int i = *f; *f = fromA(i) + over[i];";
    assertBuilds(build(NVIDIA, tables, "int i = *f; *f = fromA(i) + a[i] + fits[i];"));
    assertRefused(build(NVIDIA, tables, tooMuch), "k.cl:1:", "65540 bytes", "65536", "'a'");
    assertBuilds(build(ProfileFile.vendor("amd"), tables, tooMuch));
  }
}
