package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.GROUPS;
import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.lineOf;
import static cldb.dap.Fixtures.paths;
import static cldb.dap.Fixtures.reduce;
import static cldb.dap.Fixtures.render;
import static cldb.dap.Fixtures.scramble;
import static cldb.dap.Fixtures.search;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTest extends Scenario {
  @Test
  void aStepBackRestoresMemory() {
    editor.runTo(reduce(), GROUPS, "load", "@(18)");
    String before = editor.value("scratch[2]");
    editor.step("next");
    assertEquals("18", editor.value("scratch[2]"));
    editor.step("stepBack");
    editor.assertAt(GROUPS, "load");
    assertEquals(
        List.of("18", before),
        List.of(editor.value("get_global_id(0)"), editor.value("scratch[2]")));
  }

  @Test
  void stepsBackRetraceStepsOver() {
    editor.runTo(paths(), PATHS, "start", "@(2)");
    var way = new ArrayDeque<String>();
    for (int i = 0; i < 9; i++) {
      way.push(editor.line() + " " + editor.listing(editor.scope("Locals")));
      editor.step("next");
    }
    for (String place : way) {
      editor.step("stepBack");
      assertEquals(place, editor.line() + " " + editor.listing(editor.scope("Locals")));
    }
  }

  @Test
  void aStepBackGoesOffAWorkItemsStartButNotOffTheLaunchs() {
    editor.runTo(render(), RENDER, "first", "@(16)");
    editor.step("stepBack");
    assertEquals(
        List.of("15", "0"), List.of(editor.value("get_global_id(0)"), editor.value("out[16]")));
    editor.step("reverseContinue");
    assertContains(editor.step("stepBack").text("description"), "start of this launch");
    editor.assertAt(RENDER, "first");
  }

  @Test
  void aStepBackGoesOverALongCall() throws IOException {
    Path source =
        write(
            "long.cl",
            """
            int sum(int n) {
              int total = 0;
              for (int i = 0; i < n; i++)
                total += i;
              return total;
            }
            kernel void twice(global int *out) {
              int n = 30000; // @first
              out[0] = sum(n); out[1] = sum(n); // @calls
              out[2] = 1; // @last
            }\
            """);
    editor.runTo(kernel(source, "twice", 2, 2, "out: {count: 3}"), source, "last", "@(1)");
    for (String mark : List.of("calls", "first")) {
      editor.step("stepBack");
      editor.assertAt(source, mark);
      assertEquals(
          List.of("1", 3),
          List.of(editor.value("get_global_id(0)"), editor.frames().getFirst().number("column")));
    }
    editor.step("stepBack");
    assertEquals("0", editor.value("get_global_id(0)"));
  }

  @Test
  void anEditIsPartOfHistory() {
    editor.runTo(render(), RENDER, "colour", "@(40)");
    editor.set(editor.scope("Locals"), "shade", "-40");
    List.of("next", "next", "stepBack").forEach(editor::step);
    editor.assertAt(RENDER, "branch");
    assertEquals("-40.0", editor.value("colour.w"));
  }

  @Test
  void reverseContinueReachesAFinishedWorkItem() {
    editor.runTo(render(), RENDER, "store", "@(200)");
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "id % 50 == 21"));
    assertEquals("breakpoint", editor.step("reverseContinue").text("reason"));
    assertEquals(
        List.of("171", "0", "4907"),
        List.of(editor.value("id"), editor.value("out[171]"), editor.value("out[170]")));
  }

  @Test
  void focusGoesToAnyWorkItemPastOrFuture() {
    editor.runTo(search(1 << 20), GROUPS, "hash", "@(500000)");
    for (int item : List.of(12, 1_000_000)) {
      editor.go(":focus " + item);
      editor.assertAt(GROUPS, "hash");
      assertEquals("" + scramble(item), editor.value("hash"));
    }
    assertContains(
        editor.refusal("evaluate", "expression", ":focus 3,1", "context", "repl"),
        "outside the range");
  }

  @Test
  void focusKeepsTheVisitOrShowsWhereThePathParted() {
    editor.runTo(paths(), PATHS, "body", "@(6) && i == 3");
    for (String item : List.of("7", "4", "5", "4")) {
      editor.go(":focus " + item);
      assertEquals(List.of(item, "3"), List.of(editor.value("id"), editor.value("i")));
    }
    editor.assertAt(PATHS, "body");
    assertEquals("3", editor.value("i"));
    assertContains(editor.go(":focus 2").text("description"), "does not come to", "parted");
    editor.assertAt(PATHS, "loop");
    assertEquals(List.of("2", "2"), List.of(editor.value("id"), editor.value("i")));
  }

  @Test
  void theSameVisitIsOnTheSameTurnOfEveryLoop() {
    editor.runTo(
        kernel(GROUPS, "widen", 4, 4, "tree: {count: 4}"), GROUPS, "passed", "@(0) && width == 2");
    assertEquals(
        List.of("2", "2", "(never comes here)", "(never comes here)"),
        editor.console(":across width").lines().skip(1).map(row -> row.substring(13)).toList());

    assertContains(editor.go(":focus 3").text("description"), "on this turn of the loop");
    editor.assertAt(GROUPS, "chosen");
    assertEquals(List.of("3", "2"), List.of(editor.value("lid"), editor.value("width")));

    editor.setBreakpoints(GROUPS, at(GROUPS, "passed", "condition", "@(3) && tree[3] == 4"));
    editor.step("continue");
    editor.go(":focus 1");
    editor.assertAt(GROUPS, "passed");
    assertEquals(List.of("4", "8"), List.of(editor.value("width"), editor.value("tree[1]")));

    editor.go(":focus 2");
    editor.assertAt(GROUPS, "again");
    assertEquals(List.of("4", "1"), List.of(editor.value("width"), editor.value("again")));
  }

  @Test
  void threadsAreAFewVisitedWorkItemsAndThePinnedOnes() {
    editor.runTo(reduce(), GROUPS, "barrier", "@(0)");
    editor.console(":pin");
    for (int item = 1; item < 16; item++) {
      editor.go(":focus " + item);
    }
    List<Json> threads = editor.request("threads").list("threads");
    assertEquals(9, threads.size());
    assertEquals("work-item (0,0,0), pinned", threads.getFirst().text("name"));
    Json parked =
        editor
            .request("stackTrace", "threadId", threads.getFirst().number("id"))
            .list("stackFrames")
            .getFirst();
    assertEquals(lineOf(GROUPS, "barrier"), parked.number("line"));
    assertEquals(
        "0",
        editor
            .request("evaluate", "expression", "lid", "frameId", parked.number("id"))
            .text("result"));
    editor.step("next", "threadId", threads.getFirst().number("id"));
    assertEquals("0", editor.value("lid"));
  }

  @Test
  void pinsHaveALimitThatKeepsTheThreadsFew() {
    editor.runTo(render(), RENDER, "store", "");
    IntStream.rangeClosed(1, 48).forEach(item -> editor.console(":pin " + item));
    assertContains(
        editor.refusal("evaluate", "expression", ":pin 49", "context", "repl"), "at most 48");
    IntStream.range(100, 120).forEach(item -> editor.go(":focus " + item));
    assertEquals(48 + 8, editor.request("threads").list("threads").size());
  }

  @Test
  void acrossShowsTheGroupAndLeavesTheStopAsItWas() {
    editor.runTo(paths(), PATHS, "body", "@(2) && i == 1");
    Json locals = editor.scope("Locals");
    assertEquals(
        List.of(
            "  work-item  id * 10 + i",
            "  (0,0,0)    (never comes here)",
            "  (1,0,0)    (never comes here)",
            "* (2,0,0)    21",
            "  (3,0,0)    31"),
        editor.console(":across id * 10 + i").lines().toList());
    assertEquals(List.of("id=2", "total=0", "i=1"), editor.listing(locals));
    assertEquals("0", editor.value("out[3]"));
  }

  @Test
  void aPauseEndsASurveyThatWouldNot() throws IOException {
    Path source =
        write(
            "wait.cl",
            """
            kernel void wait(global int *out) {
              while (out[0] != 7) // @loop
                out[1]++;
            }
            """);
    editor.runTo(kernel(source, "wait", 2, 2, "out: {count: 2}"), source, "loop", "");
    int across = editor.send("evaluate", Json.of("expression", ":across 1", "context", "repl"));
    editor.request("pause");
    assertContains(editor.reply(across).text("message"), "cancelled");
    assertEquals("0", editor.value("out[1]"));
  }

  @Test
  void acrossLooksAtTheLineOfTheSelectedFrame() {
    editor.runTo(paths(), PATHS, "thrice", "@(2)");
    int caller = editor.frames().get(1).number("id");
    assertEquals(
        List.of(
            "  work-item  id + total",
            "  (0,0,0)    0",
            "  (1,0,0)    (never comes here)",
            "* (2,0,0)    3",
            "  (3,0,0)    (never comes here)"),
        editor
            .request(
                "evaluate",
                "expression",
                ":across id + total",
                "frameId",
                caller,
                "context",
                "repl")
            .text("result")
            .lines()
            .toList());
    editor.assertAt(PATHS, "thrice");
  }

  @Test
  void writerGoesBackToTheStore() {
    editor.runTo(render(), RENDER, "first", "@(200)");
    assertContains(
        editor.console(":writer out[201]"), "nothing in this launch has stored to out[201]");
    assertEquals("200", editor.value("get_global_id(0)"));
    editor.go(":writer out[77]");
    editor.assertAt(RENDER, "store");
    assertEquals("77", editor.value("id"));
    editor.go(":writer shade");
    editor.assertAt(RENDER, "call");
  }

  @Test
  void writerPassesOverWhatStoredNothing() throws IOException {
    Path source =
        write(
            "stores.cl",
            """
            int count(int n, int again) {
              int kept, list[2];
              if (again) // @entered
                return n; // @second
              n = kept = list[0] = 1;
              return n;
            }
            kernel void stores(global int *out) {
              atomic_cmpxchg(out, 0, 5); // @swap
              atomic_cmpxchg(out, 0, 9);
              atomic_add(out, 0);
              atomic_max(out, 2); // @max
              int total = count(3, 0); // @total
              int pair[2] = {total, 2}; // @pair
              out[1] = count(4, 1); // @call
              out[2] = total; // @last
            }
            """);
    Json launch = kernel(source, "stores", 1, 1, "out: {count: 3}");
    editor.runTo(launch, source, "second", "");
    Map.of("n", "from the call", "kept", "with no value", "list[0]", "with no value")
        .forEach(
            (name, cause) -> {
              assertContains(editor.go(":writer " + name).text("description"), cause);
              editor.assertAt(source, "entered");
              assertEquals("4", editor.value("n"));
              editor.step("next");
            });
    editor.setBreakpoints(source, at(source, "last"));
    editor.step("continue");
    editor.go(":writer pair[1]");
    editor.assertAt(source, "pair");
    assertEquals("2", editor.value("pair[1]"));
    editor.go(":writer total");
    editor.assertAt(source, "total");
    assertContains(editor.listing(editor.scope("Locals")).toString(), "total=1");
    assertContains(editor.go(":writer out[0]").text("description"), "out[0] here: 5");
    editor.assertAt(source, "swap");
  }

  @Test
  void writerNamesTheUserUntilTheKernelStoresAgain() {
    editor.runTo(render(), RENDER, "colour", "@(40)");
    for (String name : List.of("shade", "out[7]")) {
      editor.console(name + " = 1000");
      editor.step("next");
      assertContains(editor.go(":writer " + name).text("description"), "you set " + name);
      editor.assertAt(RENDER, "colour");
    }
    editor.console("out[40] = 1");
    editor.go(":focus 41");
    assertContains(editor.go(":writer out[40]").text("description"), "(40,0,0) stored");
    assertContains(editor.go(":writer out[8]").text("description"), "(8,0,0) stored");
  }

  @Test
  void otherGoesToTheTurnThatRaced() throws IOException {
    Path source =
        write(
            "turns.cl",
            """
            kernel void turns(global int *out) {
              int id = get_global_id(0), sum = 0;
              for (int i = 0; id == 0 && i < 8; i++)
                sum += out[i]; // @read
              if (id == 1)
                out[3] = sum;
            }
            """);
    editor.check("data-race");
    editor.start(kernel(source, "turns", 2, 1, "out: {count: 8}"));
    editor.stopped();
    editor.go(":other");
    editor.assertAt(source, "read");
    assertEquals("3", editor.value("i"));
  }

  @Test
  void aCaptureHoldsTheLaunchAsItBegan() throws Exception {
    editor.runTo(render(), RENDER, "store", "@(200)");
    String saved =
        editor.console(":capture " + scratch.resolve("my captures")).replaceFirst("saved ", "");
    assertEquals("8", editor.value("out[1]"));
    reconnect();
    editor.start(Json.of("launchFile", saved, "stopOnEntry", true));
    editor.stopped();
    assertEquals(
        List.of("render", "0"),
        List.of(editor.frames().getFirst().text("name"), editor.value("out[1]")));
  }

  @Test
  void theConsoleExplainsItself() {
    editor.runTo(render(), RENDER, "store", "");
    assertContains(editor.console(":help"), ":focus X[,Y[,Z]]", ":problems");
    Map.of(
            ":focsu 1",
            "did you mean ':focus'",
            ":focus",
            "usage: :focus",
            ":focus x",
            "not a global id",
            ":writer 1",
            "not stored",
            ":trace",
            "no host",
            ":other",
            "not at a data race")
        .forEach(
            (line, cause) ->
                assertContains(
                    editor.refusal("evaluate", "expression", line, "context", "repl"), cause));
  }
}
