package cldb.dap;

import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.kernel;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpotCheckStopsTest extends Scenario {
  private static final String SHIFT = "shift 65536 64 0 A:65536";
  private Path source;

  @BeforeEach
  void writeKernels() throws IOException {
    source =
        write(
            "spots.cl",
            """
            kernel void shift(global int *data) {
              local int tile[64];
              int lane = get_local_id(0);
              tile[lane] = data[get_global_id(0)] + 1; // @write
              data[get_global_id(0)] = lane ? tile[lane - 1] : 0; // @read
            }
            kernel void late(global int *data) {
              int value;
              if (get_global_id(0) != 1048570) value = 1;
              data[get_global_id(0)] = value; // @store
            }
            """);
  }

  @Test
  void aRaceStopsOnceAndLeadsToItsOtherAccess() {
    editor.start(hosted(source, "", SHIFT, "shift 4096 64 0 A:65536"));
    editor.stopped();
    editor.assertAt(source, "read");
    editor.console(":other");
    editor.stopped();
    editor.assertAt(source, "write");
    assertEquals(0, editor.finish());
    assertFalse(editor.output().contains("[data-race]"), editor::output);
    assertContains(editor.output(), "to check all of it");
  }

  @Test
  void aStopInTheLastGroupShowsWhatAllEarlierOnesWrote() {
    editor.start(kernel(source, "late", 1048576, 64, "data: {count: 1048576}"));
    editor.stopped();
    editor.assertAt(source, "store");
    assertEquals("1048570", editor.value("get_global_id(0)"));
    assertEquals("1", editor.value("data[500000]"));
  }

  @Test
  void turnedOffAtAStopItSaysNothingOfThatLaunch() {
    editor.start(kernel(source, "shift", 64, 64, "data: {count: 64}").with("stopOnEntry", true));
    editor.stopped();
    editor.console(":check spot-check off");
    assertEquals(0, editor.finish());
    assertEquals("", editor.output());
  }

  @Test
  void aKindThatIsOffDoesNotStopInSpots() {
    editor.start(hosted(source, "", "late 64 64 0 A:65536", SHIFT).with("stopOnEntry", true));
    editor.stopped();
    editor.console(":check data-race off");
    assertEquals(0, editor.finish());
    assertFalse(editor.output().contains("race"), editor::output);
  }
}
