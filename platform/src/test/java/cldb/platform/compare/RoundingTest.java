package cldb.platform.compare;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Program;
import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.platform.launchfile.LaunchConfig;
import cldb.platform.launchfile.LaunchFile;
import cldb.platform.launchfile.LoneLaunch;
import cldb.platform.launchfile.TestLaunches;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine plays the device too, with a second expression for each element. */
class RoundingTest {
  private static final String SOURCE =
      """
      float products(global float *in, bool fuses) {
        float sum = 0;
        for (int k = 0; k < 128; k++) {
          float a = in[k] - 0.5f, b = in[128 + (get_global_id(0) + k) %% 512] - 0.5f;
          sum = fuses ? fma(a, b, sum) : sum + a * b;
        }
        return sum;
      }
      float later(float value, int ulps) { return as_float(as_int(value) + ulps); }
      kernel void k(global float *in, global float *out) {
        int i = get_global_id(0);
        float x = in[i], y = in[i + 1];
        out[i] = %s;
      }
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          products(in, false)              | products(in, true)
          x * y - x * y                    | fma(x, y, -(x * y))
          exp(x * 0.01f) - 1               | later(exp(x * 0.01f), 2) - 1
          pow(1 + x * 0.01f, y) - 1        | later(pow(1 + x * 0.01f, y), 15) - 1
          (x + 99) / (y + 99) - 1          | later((x + 99) / (y + 99), 2) - 1
          native_sin(x * 6.28f) - y        | sin(x * 6.28f) + 0.0004f - y
          half_exp(x) - 1                  | later(exp(x), 8000) - 1
          x * 1e-39f * 1e30f               | 0
          sqrt(x * y - x * y)              | sqrt(fma(x, y, -(x * y)))
          (half)x * (half)y - (half)0.25f  | fma((half)x, (half)y, (half)-0.25f)
          x * 0.1 * y - x * 0.1 * y        | fma(x * 0.1, (double)y, -(x * 0.1 * y))
          """)
  void roundingIsNoDifference(String onEngine, String onDevice) {
    assertThat(compare(onEngine, onDevice, "")).contains("agree on all", "explains the gaps in");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          products(in, false)  | products(in, true) + (i == 7 ? 0.001f : 0)
          sin(x)               | sin(x) + (i == 7 ? 0.0001f : 0)
          native_sin(x)        | sin(x) + (i == 7 ? 0.01f : 0)
          floor(i * 0.5f + 1)  | floor(i * 0.5f + 1) - (i == 8)
          x * y                | i == 7 ? NAN : x * y
          x                    | i == 7 ? later(x, 20) : x
          """)
  void oneSlipIs(String onEngine, String onDevice) {
    assertThat(compare(onEngine, onDevice, "")).contains("'out' differs in 1 of 512");
  }

  @Test
  void relaxedMathAllowsMore() {
    assertThat(compare("sin(x)", "sin(x) + 0.0001f", "-cl-fast-relaxed-math")).contains("agree on");
  }

  private String compare(String onEngine, String onDevice, String options) {
    LaunchConfig engine = launch("engine", onEngine, options);
    try (LoneLaunch one = ran(engine);
        LoneLaunch other = ran(launch("device", onDevice, options))) {
      var unit = engine.compile().unit().orElseThrow();
      var trials =
          new RoundingTrials(
              () -> engine.bind(new Program(unit), false),
              engine.sources(""),
              Duration.ofMinutes(1));
      return new LaunchComparison(
              one.memories(), other.memories(), new Tolerance(16, 0, 0), trials, 1)
          .text("device");
    }
  }

  private LaunchConfig launch(String name, String expression, String options) {
    var files = new TestLaunches(folder);
    files.write(
        name + ".cl",
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + SOURCE.formatted(expression));
    String json =
        """
        {"source": "%s.cl", "buildOptions": "%s", "globalSize": 512,
         "kernelArgs": {"in": {"count": 640, "random": 1}, "out": {"count": 512}}}
        """;
    return LaunchFile.read(files.write(name + ".json", json.formatted(name, options)));
  }

  private static LoneLaunch ran(LaunchConfig config) {
    LoneLaunch lone = TestLaunches.bind(config);
    assertThat(new PlainRun(lone.launch(), Settings.defaults(), _ -> {}).run()).isEmpty();
    return lone;
  }
}
