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
import static cldb.dap.Fixtures.spin;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SteppingTest extends Scenario {
  @Test
  void stepsIntoNestedHelpersAndOutAgain() {
    editor.runTo(render(), RENDER, "call", "id == 37");
    editor.step("stepIn");
    editor.step("stepIn");
    List<Json> frames = editor.frames();
    assertEquals(
        List.of(
            "square:" + lineOf(RENDER, "square"),
            "energy:" + lineOf(RENDER, "energy"),
            "render:" + lineOf(RENDER, "call")),
        frames.stream().map(frame -> frame.text("name") + ":" + frame.number("line")).toList());
    assertEquals(
        "7",
        editor
            .request("evaluate", "expression", "bias", "frameId", frames.get(1).number("id"))
            .text("result"));
    editor.step("next");
    assertEquals("1369", editor.value("product"));
    editor.step("stepOut");
    editor.assertAt(RENDER, "energy");
    assertEquals("(return) square=1369", editor.listing(editor.scope("Locals")).getFirst());
  }

  @Test
  void runsOutOfALoopAndToALineWithTheSameWorkItem() {
    editor.runTo(paths(), PATHS, "start", "@(2)");
    editor.step("next");
    editor.step("next");
    editor.go(":until");
    editor.assertAt(PATHS, "even");
    editor.go(":until " + lineOf(PATHS, "short"));
    editor.assertAt(PATHS, "short");
    assertEquals("2", editor.value("id"));
  }

  @Test
  void advancesIntoACallOrAsFarAsTheSelectedCallsReturn() {
    editor.runTo(paths(), PATHS, "start", "@(2)");
    assertContains(
        editor.refusal("evaluate", "expression", ":advance unused", "context", "repl"),
        "no kernel calls 'unused'");
    assertEquals("step", editor.go(":advance twice").text("reason"));
    editor.assertAt(PATHS, "twice");
    int kernel = editor.frames().get(1).number("id");
    editor.request(
        "evaluate", "expression", ":advance thrice", "context", "repl", "frameId", kernel);
    editor.stopped();
    editor.assertAt(PATHS, "thrice");
    editor.go(":advance paths.cl:" + lineOf(PATHS, "end"));
    editor.assertAt(PATHS, "calls");
    assertEquals("2", editor.value("id"));
    assertEquals(0, editor.finish());
  }

  @Test
  void aTemporaryBreakpointStopsOnceAndOutlivesTheEditorsList() {
    editor.runTo(paths(), PATHS, "start", "@(0)");
    editor.console(":tbreak thrice");
    assertContains(editor.console(":untbreak"), "removed a temporary breakpoint at paths.cl:");
    int body = lineOf(PATHS, "body");
    assertEquals(
        "set a temporary breakpoint at paths.cl:" + body + " if id > 2",
        editor.console(":tbreak " + body + " if id > 2"));
    editor.setBreakpoints(PATHS);
    assertEquals("breakpoint", editor.step("continue").text("reason"));
    assertEquals("3", editor.value("id"));
    assertEquals(0, editor.finish());
  }

  @Test
  void stepsByLinesAndStopsAtEachTurnOfALoop() {
    editor.runTo(paths(), PATHS, "start", "@(2)");
    for (String mark : List.of("loop", "body", "loop", "body", "loop", "even", "calls")) {
      assertEquals("step", editor.step("next").text("reason"));
      editor.assertAt(PATHS, mark);
    }
    editor.step("next");
    editor.step("next");
    editor.step("next");
    editor.assertAt(PATHS, "short");
    assertEquals("1", editor.value("k"));
  }

  @Test
  void stepsIntoTheChosenCall() {
    editor.runTo(paths(), PATHS, "calls", "@(2)");
    List<Json> targets = editor.request("stepInTargets", "frameId", editor.frame()).list("targets");
    assertEquals(
        List.of("twice", "thrice"), targets.stream().map(target -> target.text("label")).toList());
    editor.step("stepIn", "targetId", targets.get(1).number("id"));
    editor.assertAt(PATHS, "thrice");
  }

  @Test
  void aStepOverABarrierBringsTheGroupAlongPastOthersBreakpoints() {
    editor.runTo(reduce(), GROUPS, "barrier", "get_global_id(0) == 18");
    editor.setBreakpoints(GROUPS, at(GROUPS, "load"));
    editor.step("next");
    editor.step("next");
    assertEquals(
        List.of("18", "29"), List.of(editor.value("get_global_id(0)"), editor.value("mirror")));
  }

  @Test
  void aStepStopsAtItsOwnBreakpointInACall() {
    editor.runTo(render(), RENDER, "call", "@(5)");
    editor.setBreakpoints(RENDER, at(RENDER, "square"));
    assertEquals("breakpoint", editor.step("next").text("reason"));
    editor.assertAt(RENDER, "square");
  }

  @Test
  void aStepOffTheEndGoesToTheNextWorkItemEvenInTheNextGroup() {
    editor.runTo(render(), RENDER, "store", "@(15)");
    editor.step("next");
    editor.assertAt(RENDER, "first");
    assertEquals("16", editor.value("get_global_id(0)"));
    editor.step("stepBack");
    editor.assertAt(RENDER, "store");
    editor.step("stepOut");
    editor.go(":next-group");
    assertEquals("32", editor.value("get_global_id(0)"));
  }

  @Test
  void theLastWorkItemShowsTheResultsBeforeTheLaunchEnds() {
    editor.runTo(render(), RENDER, "store", "@(255)");
    editor.step("next");
    assertEquals("3032", editor.value("out[id]"));
    editor.request("next");
    assertEquals(0, editor.ended());
  }

  @Test
  void saysWhenAWorkItemWaitsForALaterOne() throws IOException {
    Path source =
        write(
            "wait.cl",
            """
            kernel void wait(volatile global int *flag) {
              if (get_global_id(0) == 1)
                flag[0] = 1;
              while (flag[0] == 0) {} // @wait
            }\
            """);
    editor.start(kernel(source, "wait", 2, 2, "flag: {count: 1}"));
    assertContains(editor.firstOutput(), "work-item (0,0,0)", "later");
    editor.step("pause");
    editor.assertAt(source, "wait");
  }

  @Test
  void anotherWorkItemsFaultTakesAStepAway() throws IOException {
    Path source =
        write(
            "late.cl",
            """
            kernel void late(global int *out) {
              out[get_local_id(0)] = 1;
              barrier(CLK_GLOBAL_MEM_FENCE); // @barrier
              out[0] = 2;
            }\
            """);
    editor.runTo(kernel(source, "late", 4, 4, "out: {count: 3}"), source, "barrier", "@(0)");
    assertEquals("exception", editor.step("next").text("reason"));
    assertEquals("3", editor.value("get_global_id(0)"));
  }

  @Test
  void pausesAnEndlessLoopWhichAnEditThenEnds() {
    editor.start(spin().with("stopOnEntry", true));
    assertEquals("entry", editor.stopped().text("reason"));
    editor.request("continue");
    assertEquals("pause", editor.step("pause").text("reason"));
    editor.assertAt(GROUPS, "spin");
    editor.console("flag[0] = 1");
    assertEquals(0, editor.finish());
  }

  @Test
  void aRestartThatDoesNotCompileKeepsTheRun() throws IOException {
    Path source = write("edited.cl", Fixtures.read(RENDER));
    editor.runTo(render().with("source", source), source, "call", "@(9)");

    write("edited.cl", Fixtures.read(RENDER).replace("n * n", "n * m"));
    assertContains(editor.refusal("restart"), "edited.cl:", "'m'");
    editor.step("next");
    assertEquals("88", editor.value("shade"));

    write("edited.cl", Fixtures.read(RENDER).replace("n * n", "n + n"));
    editor.request("restart");
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "out[9] = 25\n");
  }

  @Test
  void restartsWithItsBreakpoints() {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "id >= 9"));
    editor.start(render());
    editor.stopped();
    editor.step("continue");
    editor.request("restart");
    editor.stopped();
    assertEquals("9", editor.value("id"));
    editor.request("terminate");
    assertNotEquals(0, editor.ended());
    assertFalse(editor.output().contains("out[0]"), "a launch that was cut short has no results");
  }
}
