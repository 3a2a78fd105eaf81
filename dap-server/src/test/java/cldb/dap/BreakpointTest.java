package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.GROUPS;
import static cldb.dap.Fixtures.MACROS;
import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.lineOf;
import static cldb.dap.Fixtures.paths;
import static cldb.dap.Fixtures.read;
import static cldb.dap.Fixtures.reduce;
import static cldb.dap.Fixtures.render;
import static cldb.dap.Fixtures.scramble;
import static cldb.dap.Fixtures.search;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BreakpointTest extends Scenario {
  @Test
  void aConditionFindsOneWorkItemInAMillion() {
    editor.runTo(search(1 << 20), GROUPS, "hash", "hash == " + scramble(987_654) + "u");
    assertEquals("987654", editor.value("get_global_id(0)"));
    assertEquals(0, editor.finish());
  }

  @Test
  void groupsThatRaceStopAtTheSameMomentInEveryRun() {
    int seen = 0;
    for (int item = 0; item < 900_000; item++) {
      seen = seen * 31 + item;
    }
    editor.runTo(
        kernel(GROUPS, "relay", 1 << 20, 64, "baton: {count: 1}"), GROUPS, "relay", "@(900000)");
    assertEquals(Integer.toUnsignedString(seen), editor.value("seen"));
    editor.finish();
    assertTrue(editor.output().contains("[data-race]"), editor.output());
  }

  @Test
  void hitsComeInTheOrderOfWorkItems() {
    assertEquals(List.of("89", "179"), hits(render(), "condition", "id % 90 == 89"));
    assertTrue(editor.breakpoints().getFirst().flag("verified"));
  }

  @Test
  void theLaunchMayChooseOneWorkItem() {
    assertEquals(List.of("200"), hits(render().with("workItem", List.of(200))));
  }

  @Test
  void hitConditionsCountTheHitsThatPassTheCondition() throws Exception {
    assertEquals(List.of("99"), hits(render(), "hitCondition", "100"));
    reconnect();
    assertEquals(List.of("254", "255"), hits(render(), "hitCondition", ">254"));
    reconnect();
    assertEquals(
        List.of("98", "198"), hits(render(), "hitCondition", "%50", "condition", "id % 2 == 0"));
    reconnect();
    assertEquals(List.of("10"), hits(render(), "mode", "once", "condition", "id >= 10"));
  }

  @Test
  void aBreakpointMayFollowTheFocus() {
    editor.runTo(reduce(), GROUPS, "load", "@(19)");
    editor.setBreakpoints(GROUPS, at(GROUPS, "add", "mode", "focused"));
    for (String stride : List.of("8", "4")) {
      editor.step("continue");
      assertEquals(
          List.of("19", stride), List.of(editor.value("get_global_id(0)"), editor.value("stride")));
    }
    assertEquals(0, editor.finish());
  }

  @Test
  void logPointsPrintOnceEvenWhenReplayed() {
    editor.setBreakpoints(
        RENDER,
        at(
            RENDER,
            "colour",
            "condition",
            "id < 2",
            "logMessage",
            "\\{{id}\\} is {shade}, $1 {pixmaps[9].x}"),
        at(RENDER, "store", "condition", "@(3)"));
    editor.start(render());
    editor.stopped();
    editor.step("reverseContinue");
    editor.step("continue");
    assertEquals(
        List.of("{0} is 7, $1 <", "{1} is 8, $1 <"),
        editor
            .output()
            .lines()
            .filter(line -> line.startsWith("{"))
            .map(line -> line.substring(0, 14))
            .toList());
  }

  @Test
  void aFunctionBreakpointStopsAtItsFirstStatement() {
    editor.request(
        "setFunctionBreakpoints",
        "breakpoints",
        List.of(Json.of("name", "square()", "condition", "n == 12")));
    editor.start(render());
    assertEquals("function breakpoint", editor.stopped().text("reason"));
    editor.assertAt(RENDER, "square");
    assertEquals("12", editor.value("n"));
  }

  @Test
  void aBreakpointMovesToItsStatement() {
    editor.runTo(paths(), PATHS, "start", "");
    int statement = lineOf(PATHS, "continued") - 1;
    assertEquals(
        statement, editor.setBreakpoints(PATHS, at(PATHS, "continued")).getFirst().number("line"));
    Json onHeading = Json.of("line", lineOf(PATHS, "thrice") - 2);
    assertEquals(
        lineOf(PATHS, "thrice"), editor.setBreakpoints(PATHS, onHeading).getFirst().number("line"));
  }

  @Test
  void aBreakpointInAMacroStopsAtItsUses() {
    editor.setBreakpoints(
        MACROS, at(MACROS, "swap"), at(MACROS, "twice"), at(MACROS, "idle"), at(MACROS, "quiet"));
    editor.start(kernel(MACROS, "macros", 1, 1, "out: {count: 2}"));
    editor.stopped();
    editor.assertAt(MACROS, "direct");
    editor.step("continue");
    editor.assertAt(MACROS, "nested");
    editor.step("continue");
    editor.assertAt(MACROS, "expression");

    assertEquals(0, editor.finish());
    assertEquals(
        List.of(true, true, false, false),
        editor.breakpoints().stream().map(point -> point.flag("verified")).toList());
    assertEquals(Fixtures.lineOf(MACROS, "define"), editor.breakpoints().getFirst().number("line"));
    assertContains(editor.output(), "uses this definition of 'IDLE'", "definition of 'NOTE'");
  }

  @Test
  void aConditionInAMacroSeesItsVariables() {
    editor.runTo(kernel(MACROS, "macros", 1, 1, "out: {count: 2}"), MACROS, "swap", "kept == 2");
    editor.assertAt(MACROS, "nested");
  }

  @Test
  void aColumnChoosesAStatementOfTheLine() {
    editor.runTo(paths(), PATHS, "start", "");
    List<Json> locations =
        editor
            .request(
                "breakpointLocations",
                "source",
                Json.of("path", PATHS),
                "line",
                lineOf(PATHS, "short"))
            .list("breakpoints");
    int column = locations.getLast().number("column");
    assertTrue(
        read(PATHS)
            .lines()
            .toList()
            .get(lineOf(PATHS, "short") - 1)
            .startsWith("rest++", column - 1));
    editor.setBreakpoints(PATHS, at(PATHS, "short", "column", column));
    editor.step("continue");
    editor.step("continue");
    assertEquals(
        List.of(column, "1"),
        List.of(editor.frames().getFirst().number("column"), editor.value("k")));
  }

  @Test
  void aConditionOnALoopsLineSeesItsCounter() {
    editor.runTo(paths(), PATHS, "loop", "i == 4");
    assertEquals("4", editor.value("id"));
  }

  @Test
  void aBreakpointSetWhileTheKernelRunsIsHit() {
    editor.start(kernel(PATHS, "count", 1, 1, "out: {count: 1}"));
    editor.event("progressStart");
    editor.setBreakpoints(PATHS, at(PATHS, "count", "condition", "i % 1000 == 7"));
    assertEquals("breakpoint", editor.stopped().text("reason"));
    assertEquals("7", editor.value("i % 1000"));
  }

  @Test
  void aConditionThatFaultsStopsAndSaysSo() {
    editor.runTo(render(), RENDER, "store", "out[id + 250] == -1");
    assertEquals("6", editor.value("id"));
    assertContains(editor.output(), "the condition 'out[id + 250] == -1' failed", "'out'");
  }

  @Test
  void everyBreakpointThatCannotBeHitSaysWhy() {
    editor.setBreakpoints(
        PATHS,
        at(PATHS, "end", "condition", "totl > 0"),
        at(PATHS, "end", "condition", "total = 0"),
        at(PATHS, "end", "hitCondition", "often"),
        at(PATHS, "end", "condition", "@(8)"),
        at(PATHS, "unused"),
        at(PATHS, "excluded"),
        at(PATHS, "count"),
        Json.of("line", 10_000));
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    editor.request("setFunctionBreakpoints", "breakpoints", List.of(Json.of("name", "absent")));
    editor.start(paths());
    assertEquals(0, editor.ended());
    List<String> reasons =
        List.of(
            "condition does not compile",
            "changes state",
            "'often' is not",
            "outside the range of kernel 'paths', which is (0,0,0) to (7,0,0)",
            "no kernel calls 'unused'",
            "preprocessor left",
            "never launched",
            "no statement",
            "no program holds the text of render.cl",
            "no program holds a function 'absent'");
    for (int i = 0; i < reasons.size(); i++) {
      assertFalse(editor.breakpoints().get(i).flag("verified"), reasons.get(i));
      assertContains(editor.breakpoints().get(i).text("message"), reasons.get(i));
      assertContains(editor.output(), reasons.get(i));
    }
  }

  @Test
  void dataBreakpointsWatchBuffersForWritesAndReads() {
    editor.runTo(reduce(), GROUPS, "load", "");
    watch(Json.of("name", "sums[2]", "frameId", editor.frame()), "accessType", "write");
    assertEquals("data breakpoint", editor.step("continue").text("reason"));
    editor.assertAt(GROUPS, "result");
    assertEquals("632", editor.value("sums[2]"));
    watch(Json.of("name", "in[50]"), "accessType", "read");
    assertEquals("in[50] was read: 50", editor.step("continue").text("description"));
    assertEquals("50", editor.value("get_global_id(0)"));
  }

  @Test
  void dataBreakpointsWatchOneGroupsLocalMemory() {
    editor.runTo(reduce(), GROUPS, "mirror", "@(16)");
    watch(Json.of("name", "scratch[1]"), "hitCondition", "3");
    editor.step("continue");
    assertEquals(
        List.of("17", "2"), List.of(editor.value("get_global_id(0)"), editor.value("stride")));
    assertEquals(0, editor.finish());
  }

  @Test
  void dataBreakpointsWatchOneWorkItemsVariable() {
    editor.runTo(paths(), PATHS, "loop", "@(5)");
    watch(
        Json.of(
            "variablesReference",
            editor.scope("Locals").number("variablesReference"),
            "name",
            "total"),
        "condition",
        "total > 5");
    for (String total : List.of("6", "10")) {
      assertContains(editor.step("continue").text("description"), "was written: " + total);
      assertEquals(total, editor.value("total"));
    }
    assertFalse(editor.request("dataBreakpointInfo", "name", "total + 1").has("dataId"));
    assertEquals(0, editor.finish());
  }

  private void watch(Json what, Object... settings) {
    String id = editor.reply(editor.send("dataBreakpointInfo", what)).get("body").text("dataId");
    editor.request(
        "setDataBreakpoints", "breakpoints", List.of(Json.of("dataId", id).with(settings)));
  }

  /** The work-items that a breakpoint on the store stops, in a whole run. */
  private List<String> hits(Json configuration, Object... settings) {
    editor.setBreakpoints(RENDER, at(RENDER, "store", settings));
    editor.start(configuration);
    var ids = new ArrayList<String>();
    while (editor.event("stopped", "terminated").text("event").equals("stopped")) {
      ids.add(editor.console("id"));
      editor.request("continue");
    }
    return ids;
  }

  @Test
  void conditionsAndLogMessagesMayLoopOverTheirOwnVariables() {
    String sum = "({ int s[1] = {0}; for (int i = 0; i < id; i++) { s[0] += i; } s[0]; })";
    List<Json> set =
        editor.setBreakpoints(
            RENDER,
            at(RENDER, "colour", "condition", "id == 4", "logMessage", "{sum = {" + sum + "}}"),
            at(RENDER, "store", "condition", sum + " == 10"));
    assertEquals(2, set.size());
    editor.start(render());
    editor.stopped();
    assertEquals("5", editor.value("id"));
    assertContains(editor.output(), "{sum = 6}");
    assertContains(
        editor.refusal("evaluate", "expression", "({ int i = 0; id += i; })", "context", "watch"),
        "changes state");
  }

  @Test
  void aWatchOnAPointerOrAStretchCoversItsElements() {
    editor.runTo(render(), RENDER, "store", "");
    assertContains(
        editor.request("dataBreakpointInfo", "name", "out").text("description"), "out[0]@");
    assertContains(
        editor.request("dataBreakpointInfo", "name", "out[9]@99999").text("description"),
        "the count after @");
    String id = editor.request("dataBreakpointInfo", "name", "out[9]@2").text("dataId");
    editor.request("setDataBreakpoints", "breakpoints", List.of(Json.of("dataId", id)));
    for (String item : List.of("9", "10")) {
      editor.step("continue");
      assertEquals(item, editor.value("id"));
    }
    assertEquals(0, editor.finish());
  }
}
