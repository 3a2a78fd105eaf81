package cldb.platform.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.platform.log.PendingLaunch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded nonsense through the real driver, which the fuzzer's made-up host cannot reach. */
class NonsenseCallsTest {
  @TempDir Path folder;

  private final HostObserver recorder =
      new HostObserver() {
        @Override
        public void launch(PendingLaunch launch) {
          launch.runOnEngine(_ -> {}); // a range may have any size
        }
      };

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noArgumentCausesAnInternalError(boolean debugging) throws Exception {
    Path program = TestHosts.compile("nonsense", folder);
    HostExit exit =
        recorder.run(
            TestHosts.command(folder, program, "calls", debugging ? 0 : 1),
            debugging ? HostObserver.DEBUGGING : HostObserver.PLAIN);
    assertEquals(0, exit.code(), recorder.output.toString());
    assertTrue(recorder.problems.size() > 1000);
    assertEquals(
        List.of(),
        recorder.messages(false).stream()
            .filter(text -> text.contains("internal error"))
            .distinct()
            .toList());
  }
}
