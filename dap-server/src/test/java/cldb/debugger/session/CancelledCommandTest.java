package cldb.debugger.session;

import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.kernel;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.console.Console;
import cldb.debugger.console.Locations;
import cldb.engine.Settings.Tier;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CancelledCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {":find out[i] == 0", ":stats out"})
  void givesNoPartOfItsAnswerForTheWhole(String command) {
    try (var session =
        new DirectSession(kernel(PATHS, "paths", 8, 4, "out: {count: 1000000}"), Tier.AUTO)) {
      var console =
          new Console(session.debugger, new Locations(session.debugger, Optional.empty()));
      CallFrame frame = session.debugger.stop().frames().getFirst();
      var refusal =
          assertThrows(DebugException.class, () -> console.execute(command, frame, () -> true));
      assertEquals("cancelled", refusal.getMessage());
    }
  }
}
