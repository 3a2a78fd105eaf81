package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.hosted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Stepping and history where work-items do not run in the plain order. */
class LanesStopsTest extends Scenario {
  private Path source;

  @BeforeEach
  void writeKernels() throws IOException {
    source =
        write(
            "lanes.cl",
            """
            kernel void scan(global int *data) {
              int id = get_global_id(0), lane = id % 4;
              data[id] = id + 1; // @fill
              for (int gap = 1; gap < 4; gap *= 2)
                if (lane >= gap) // @test
                  data[id] += data[id - gap]; // @add
            }
            kernel void ticket(global int *counter, global int *unset) {
              int id = get_global_id(0); // @start
              int ticket = atomic_inc(counter); // @take
              if (ticket == 40)
                unset[id] += 1; // @winner
            }
            """);
  }

  @Test
  void stepsHistoryAndAcrossFollowLockstep() {
    Json launch =
        hosted(source, "", "scan 8 8 0 A:8").with("like", "nvidia").with("subGroupSize", 4);
    editor.runTo(launch, source, "add", "@(7) && gap == 2");
    assertEquals("11", editor.value("data[5]"));
    assertEquals("15", editor.value("data[7]"));
    assertContains(editor.console(":across data[id - gap]"), "11");
    editor.setBreakpoints(source);
    editor.step("stepBack");
    editor.assertAt(source, "test");
    assertEquals("7", editor.value("id"));
    editor.step("next");
    editor.assertAt(source, "add");
    editor.go(":writer data[5]");
    assertEquals("5 1", editor.value("id") + " " + editor.value("gap"));
    editor.go(":focus 2");
    editor.assertAt(source, "add");
    assertEquals("2 1", editor.value("id") + " " + editor.value("gap"));
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "sum A = 80");
  }

  @Test
  void aSeedGivesOneOrderOnBothTiersAndInThePast() throws Exception {
    String winner = winnerUnder(3, "interpreter");
    assertEquals(winner, winnerUnder(3, "jvm"));
    assertNotEquals(winner, winnerUnder(4, "jvm"));

    String id = editor.value("id");
    editor.setBreakpoints(source);
    editor.go(":writer counter[0]");
    editor.assertAt(source, "take");
    assertEquals(id, editor.value("id"));
    editor.step("stepBack");
    editor.step("stepBack");
    editor.setBreakpoints(source, at(source, "winner"));
    editor.step("continue");
    assertEquals(id, editor.value("id"));
    for (String other : new String[] {"0", "63", "17"}) {
      editor.go(":focus " + other);
      assertEquals(other, editor.value("get_global_id(0)"));
    }
  }

  private String winnerUnder(int seed, String tier) throws Exception {
    reconnect();
    Json launch =
        hosted(source, "", "ticket 64 16 0 A:1 B:64").with("chaos", seed).with("tier", tier);
    editor.runTo(launch, source, "winner", "1");
    return editor.value("id");
  }

  @Test
  void aSizeThatIsNoneIsRefused() {
    Json reply = editor.tryToStart(hosted(source, "", "scan 8 8 0 A:8").with("subGroupSize", 129));
    assertContains(reply.text("message"), "'subGroupSize' must be a whole number from 1 to 128");
  }
}
