package cldb.debugger.session;

import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.lineOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.Motion;
import cldb.debugger.Source;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.value.NumberText;
import cldb.engine.Settings.Tier;
import cldb.frontend.types.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SurveyTest {
  @Test
  void takesEachWorkItemsValueOnTheSameVisit() {
    try (var session =
        new DirectSession(kernel(PATHS, "paths", 8, 4, "out: {count: 7}"), Tier.AUTO)) {
      var body = new BreakpointRequest.Line(new Source.File(PATHS), lineOf(PATHS, "body"), 0);
      session.debugger.breakpoints().add(new BreakpointRequest(body, "i == 2"));
      session.move(Motion.Simple.CONTINUE);
      String before = session.state();
      var seen = new ArrayList<String>();
      var samples =
          new StoppedLaunch.Samples() {
            @Override
            public void value(long x, long y, long z, ScalarType type, long bits) {
              seen.add(x + ":" + NumberText.toDouble(type, bits));
            }

            @Override
            public void fault(long x, long y, long z) {
              seen.add(x + " faults");
            }
          };
      session
          .debugger
          .stop()
          .launch()
          .survey(
              "id + i * 0.25f", session.debugger.stop().frames().getFirst(), samples, () -> false);
      assertEquals(List.of("3:3.5", "4:4.5", "5:5.5", "6:6.5", "7:7.5", "7 faults"), seen);
      assertEquals(before, session.state());
    }
  }
}
