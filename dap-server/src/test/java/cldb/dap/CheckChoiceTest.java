package cldb.dap;

import static cldb.dap.Fixtures.FAULTS;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.lineOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CheckChoiceTest extends Scenario {
  private Path source;

  @BeforeEach
  void writeKernels() throws IOException {
    source =
        write(
            "noisy.cl",
            """
            kernel void noisy(global int *out, int zero) {
              out[get_global_id(0)] = 1 / zero; // @first
              out[get_global_id(0)] += 2 / zero; // @second
            }
            int twice(int n) {
              return n + n; // @twice
            }
            kernel void grow(global int *out) {
              int id = get_global_id(0), n = id == 1 ? INT_MAX : 1;
              printf("<%d>", id);
              for (int turn = 0; turn < 4; turn++) {
                n = twice(n) + 0 / (id - 9 + turn * 16); // @turn
                out[id] += n; // @store
              }
            }
            """);
  }

  private Json grow() {
    return kernel(source, "grow", 12, 4, "out: {count: 12}");
  }

  @Test
  void ignoringSilencesOnePlaceAlsoAfterARestart() {
    editor.start(hosted(source, "", "noisy 8 4 0 A:8 0", "noisy 8 4 0 A:8 0"));
    editor.stopped();
    assertContains(editor.console(":ignore"), "division-by-zero");
    editor.step("continue");
    assertEquals(lineOf(source, "second"), editor.line());
    editor.request("restart");
    editor.stopped();
    assertEquals(lineOf(source, "second"), editor.line());
    editor.console(":ignore");
    assertEquals(0, editor.finish());
    assertFalse(editor.output().contains("division"), editor::output);
  }

  @Test
  void aFailedCallIsIgnoredToo() {
    String twice = "\"$0\" \"$1\" '' 'absent 1 1 0'; \"$0\" \"$1\" '' 'other 1 1 0'";
    editor.start(Json.of("program", "sh", "args", List.of("-c", twice, Fixtures.host(), source)));
    editor.stopped();
    assertContains(editor.console(":ignore"), "api-error at host.c:");
    assertEquals(1, editor.finish());
    assertFalse(editor.output().contains("other"), editor::output);
  }

  @Test
  void theAttributeNamesAFileOfRules() throws IOException {
    write(
        "rules.json",
        "{\"ignore\": [{\"file\": \"noisy.cl\", \"line\": " + lineOf(source, "first") + "}]}");
    editor.start(
        hosted(source, "", "noisy 8 4 0 A:8 0").with("cwd", scratch, "suppressions", "rules.json"));
    editor.stopped();
    editor.assertAt(source, "second");
  }

  @Test
  void aCheckThatIsOffSaysNothingWhateverOtherFiltersDo() {
    editor.start(
        kernel(source, "noisy", 8, 4, "out: {count: 8}, zero: 0").with("stopOnEntry", true));
    editor.stopped();
    assertContains(
        editor.refusal("evaluate", "expression", ":ignore", "context", "repl"), "not at a fault");
    assertContains(
        editor.refusal("evaluate", "expression", ":check nam on", "context", "repl"), "'nan'");
    editor.console(":check division-by-zero off");
    editor.check("nan");
    assertEquals(0, editor.finish());
    assertEquals("", editor.output());
  }

  @Test
  void aCheckTurnedOnAtAStopFindsARaceThatBeganBeforeIt() {
    editor.request("setExceptionBreakpoints", "filters", List.of());
    editor.runTo(
        kernel(FAULTS, "race", 64, 8, "out: {count: 64}, scratch: {count: 8}"),
        FAULTS,
        "race_write",
        "@(9)");
    editor.console(":check data-race on");
    assertEquals("exception", editor.step("continue").text("reason"));
    assertEquals("9", editor.value("get_global_id(0)"));
    editor.go(":other");
    assertEquals("8", editor.value("get_global_id(0)"));
  }

  @Test
  void theLaunchComesBackToTheSameTurnWithTheValuesThatWereSet() {
    editor.runTo(grow(), source, "store", "@(6) && turn == 1");
    editor.console("n = 100");
    editor.step("next");
    editor.console("out[0] = 77");
    editor.step("next");
    editor.assertAt(source, "turn");
    editor.console(":check overflow on");
    editor.step("next");
    editor.assertAt(source, "store");
    assertEquals(
        "6, 2, 200, 102, 77",
        String.join(
            ", ", Stream.of("id", "turn", "n", "out[6]", "out[0]").map(editor::value).toList()));
    assertContains(
        editor.output(),
        "<0><1><2><3><4><5><6>",
        "noisy.cl:" + lineOf(source, "twice"),
        "[overflow]");
    assertEquals(editor.output().indexOf("<6>"), editor.output().lastIndexOf("<6>"));

    assertEquals("exception", editor.step("reverseContinue").text("reason"));
    assertEquals("1", editor.value("get_global_id(0)"));
  }

  @Test
  void everyStepLeadsWhereItWouldHaveWithoutTheNewCheck() throws Exception {
    for (Json launch : List.of(Fixtures.reduce(), Fixtures.render())) {
      assertEquals(
          walk(launch, List.of()),
          walk(launch, List.of("nan", "data-race", "overflow", "uninitialized")));
    }
  }

  /** Steps on, and turns a check on at every third stop. */
  private List<String> walk(Json launch, List<String> checks) throws Exception {
    reconnect();
    editor.start(launch.with("stopOnEntry", true));
    editor.stopped();
    editor.go(":focus 21");
    var stops = new ArrayList<String>();
    for (int step = 0; step < 4 * 3; step++) {
      if (step % 3 == 2 && !checks.isEmpty()) {
        editor.console(":check " + checks.get(step / 3) + " on");
      }
      editor.step("stepIn");
      stops.add(editor.line() + ":" + editor.value("get_global_id(0)"));
    }
    return stops;
  }

  @Test
  void aStopAtAWatchedStoreIsNotMadeTwice() {
    editor.runTo(grow(), source, "store", "@(6)");
    String place =
        editor
            .request("dataBreakpointInfo", "name", "out[6]", "frameId", editor.frame())
            .text("dataId");
    editor.request(
        "setDataBreakpoints",
        "breakpoints",
        List.of(Json.of("dataId", place, "accessType", "write")));
    editor.step("continue");
    editor.console("n = 10");
    editor.console(":check nan on");
    editor.step("continue");
    assertEquals("22", editor.value("out[6]"));
  }

  @Test
  void aPauseOnTheWayLeavesTheLaunchAtItsStop() throws IOException {
    Path slow =
        write(
            "slow.cl",
            """
            kernel void slow(global uint *out) {
              for (int turn = 0; turn < 20000; turn++) out[get_global_id(0)] += 1;
              out[get_global_id(0)] *= 2; // @last
            }
            """);
    editor.runTo(kernel(slow, "slow", 1024, 8, "out: {count: 1024}"), slow, "last", "@(1023)");
    editor.console(":check data-race on");
    editor.request("continue");
    editor.request("pause");
    assertEquals("pause", editor.stopped().text("reason"));
    assertEquals("40000", editor.value("out[0]"));
    assertEquals("20000", editor.value("out[1023]"));
  }

  @Test
  void aStopAtAFaultIsNotMadeTwice() {
    editor.start(grow());
    editor.stopped();
    assertEquals("9", editor.value("id"));
    editor.console(":check uninitialized on");
    assertEquals(1, editor.finish());
    assertContains(editor.output(), "<9><10><11>");
  }
}
