package cldb.platform.launchfile;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Settings;
import cldb.engine.run.PlainRun;
import cldb.platform.capture.Capture;
import cldb.platform.capture.LaunchCopy;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shared virtual memory in launch files and captures. */
class SvmFilesTest {
  private static final String KERNEL =
      """
      kernel void k(global long *out, global long *global *table, global int *unused) {
        *out = *table[-1] + table[0][1] + ((long)unused >> 44);
      }
      """;

  @TempDir Path folder;

  private Path file(String buffers, String table) {
    var launches = new TestLaunches(folder);
    launches.write("k.cl", KERNEL);
    String json =
        """
        {'source': 'k.cl', 'globalSize': 1, 'buffers': {%s}, 'kernelArgs': {
         'out': {'count': 1, 'print': true}, 'table': %s, 'unused': {'address': '0x500000000000'}}}
        """;
    return launches.write("k.json", json.formatted(buffers, table).replace('\'', '"'));
  }

  @Test
  void aCaptureAndACopyKeepEachAllocationAtItsAddress() throws IOException {
    Path file =
        file(
            """
            'far': {'address': '0x240041230000', 'type': 'long', 'values': [100, 20]},
            'all': {'address': '0x240000000000', 'type': 'ulong', 'values': ['0x240041230000', '0x240041230000']}
            """,
            "{'buffer': 'all', 'offset': 8}");
    assertThat(TestLaunches.run(file)).isEqualTo("out[0] = 125\n");

    LaunchConfig config = LaunchFile.read(file);
    Path saved;
    try (LoneLaunch lone = TestLaunches.bind(config);
        var copy = new LaunchCopy(lone.launch())) {
      saved = Capture.save(copy.launch(), config.compile().inputs(), folder.resolve("saved"));
    }
    assertThat(saved).content().contains("\"version\": 5");
    try (LoneLaunch replay = TestLaunches.bind(LaunchFile.read(saved))) {
      assertThat(new PlainRun(replay.launch(), Settings.defaults(), _ -> {}).run()).isEmpty();
      assertThat(replay.memories().getFirst().elements().get(0)).isEqualTo(125);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'address': 4100, 'count': 1}              | a multiple of 128
          {'address': '0x1000000000000', 'count': 1} | a host's address
          {'address': 8064, 'count': 17}             | lies at these addresses too
          {'address': 128, 'buffer': 'other'}        | give either "address" or "buffer"
          """)
  void anAddressThatCannotBeIsRefused(String table, String message) {
    Path file = file("'other': {'address': 8192, 'bytes': 8}", table);
    assertThat(new TestLaunches(folder).error(() -> TestLaunches.run(file))).contains(message);
  }
}
