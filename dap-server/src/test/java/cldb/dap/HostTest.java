package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.GROUPS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.host;
import static cldb.dap.Fixtures.hosted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostTest extends Scenario {
  private static final String CLEAR = "clear 256 16 0 A:256";

  @Test
  void countsHitsAnewInEachLaunchAndStepsIntoTheNext() {
    editor.setBreakpoints(RENDER, at(RENDER, "clear", "hitCondition", "256"));
    editor.start(hosted(RENDER, "", CLEAR, CLEAR, RENDER_256, CLEAR));
    editor.stopped();
    editor.step("continue");
    editor.step("stepOut");
    editor.assertAt(RENDER, "first");
    editor.go(":next-launch");
    assertEquals(
        List.of("0", "8"), List.of(editor.value("get_global_id(0)"), editor.value("out[1]")));
  }

  @Test
  void aDataBreakpointFollowsItsBufferIntoLaterLaunches() {
    editor.runTo(hosted(RENDER, "", CLEAR, RENDER_256), RENDER, "clear", "@(200)");
    String id = editor.request("dataBreakpointInfo", "name", "out[9]").text("dataId");
    editor.request("setDataBreakpoints", "breakpoints", List.of(Json.of("dataId", id)));
    editor.step("continue");
    editor.assertAt(RENDER, "store");
    assertEquals("88", editor.value("out[9]"));
  }

  @Test
  void saysWhenTheChosenWorkItemIsOutsideARangeWithAnOffset() {
    editor.setBreakpoints(RENDER, at(RENDER, "clear"));
    editor.start(hosted(RENDER, "", "clear 64 16 128 A:256").with("workItem", List.of(0)));
    assertEquals(0, editor.ended());
    assertContains(
        editor.output(), "outside the range of kernel 'clear', which is (128,0,0) to (191,0,0)");
  }

  @Test
  void saysWhenTheEntryStopIsNotTheChosenWorkItems() {
    editor.start(hosted(RENDER, "", CLEAR).with("workItem", List.of(256), "stopOnEntry", true));
    assertContains(editor.stopped().text("description"), "(256,0,0) is outside the range");
  }

  @Test
  void aDataBreakpointSaysThatItDoesNotOutliveItsRun() {
    editor.runTo(hosted(RENDER, "", CLEAR), RENDER, "clear", "");
    String id = editor.request("dataBreakpointInfo", "name", "out[9]").text("dataId");
    editor.request("setDataBreakpoints", "breakpoints", List.of(Json.of("dataId", id)));
    editor.request("restart");
    assertEquals(0, editor.ended());
    assertFalse(editor.breakpoints().getLast().flag("verified"));
    assertContains(editor.output(), "out[9] cannot be hit: its memory belonged to an earlier run");
  }

  @Test
  void saysWhenAConditionCompilesInOneProgramButNotInTheNext() {
    editor.setBreakpoints(RENDER, at(RENDER, "clear", "condition", "@(3) && WANTED"));
    editor.start(inTurn(List.of(RENDER, "-DWANTED", CLEAR), List.of(RENDER, "", CLEAR)));
    editor.stopped();
    assertEquals(0, editor.finish());
    assertContains(
        editor.output(), "in one of its programs: its condition does not compile", "'WANTED'");
    assertTrue(editor.breakpoints().getFirst().flag("verified"));
  }

  @Test
  void aBreakpointStaysVerifiedWhenItsProgramIsGone() {
    Json point = at(RENDER, "clear", "condition", "@(3)");
    editor.setBreakpoints(RENDER, point);
    editor.setBreakpoints(GROUPS, at(GROUPS, "spin"));
    editor.start(inTurn(List.of(RENDER, "", CLEAR), List.of(GROUPS, "", "spin 4 1 0 A:1")));
    editor.stopped();
    editor.step("continue");
    assertTrue(editor.setBreakpoints(RENDER, point).getFirst().flag("verified"));
  }

  @Test
  void showsAOneByteBufferBehindAStructPointer() {
    editor.runTo(hosted(RENDER, "", RENDER_256), RENDER, "first", "");
    Json pixmaps = editor.children(editor.scope("Arguments")).get("pixmaps");
    assertEquals(
        List.of("pixmaps (1 byte)", 0),
        List.of(pixmaps.text("value"), pixmaps.number("variablesReference")));
  }

  @Test
  void printfReachesTheOutputInOrder() {
    editor.start(hosted(RENDER, "-g", "greet 64 1 0 2"));
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "item 0 sees 2,-2\nitem 1 sees 2,-2\n");
  }

  @Test
  void stopsAtAFailedCallAndShowsTheApisState() {
    editor.start(hosted(RENDER, "", "sobel 64 16 0 A:64 B:64 8 8"));
    editor.stopped();
    assertEquals(
        List.of("clSetKernelArg", "api-error"),
        List.of(editor.frames().getFirst().text("name"), editor.exception().text("exceptionId")));
    assertContains(
        editor.exception().text("description"),
        "CL_INVALID_ARG_SIZE",
        "ushort width",
        "2 bytes",
        "4 bytes");
    assertContains(
        editor.shownText(),
        "clSetKernelArg(\n    kernel = kernel#1",
        "    arg_index = 2,\n",
        "returned CL_INVALID_ARG_SIZE",
        "ushort width",
        "clBuildProgram(");
    assertContains(editor.console(":trace 3 Build"), "clBuildProgram");
    assertContains(editor.console(":objects"), "sobel");
    assertContains(editor.console(":problems"), "CL_INVALID_ARG_SIZE");
    assertContains(editor.refusal("stepBack"), "in the host");
    assertEquals(1, editor.finish());
  }

  @Test
  void stopsAtLeaksBeforeTheRunEnds() {
    editor.check("leak");
    editor.start(hosted(RENDER, "", CLEAR));
    editor.stopped();
    assertEquals("leak", editor.exception().text("exceptionId"));
    assertContains(editor.exception().text("description"), "buffer");
    assertContains(editor.shownText(), "buffer", "clEnqueueReadBuffer(");
    assertEquals(0, editor.finish());
  }

  @Test
  void saysWhenTheHostNeverLoadedThePlatform() {
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    editor.start(
        Json.of(
            "program",
            "/bin/sh",
            "args",
            List.of("-c", "echo $GREETING; exit 3"),
            "env",
            Json.of("GREETING", "hello")));
    assertEquals(3, editor.ended());
    assertContains(editor.output(), "hello\n", "never loaded cldb's platform");
  }

  @Test
  void pausesAHostThatRunsNoKernel() {
    editor.start(Json.of("program", "sleep", "args", List.of(600)));
    assertEquals("pause", editor.step("pause").text("reason"));
    assertContains(editor.shownText(), "no kernel is running");
    editor.request("terminate");
    assertNotEquals(0, editor.ended());
  }

  @Test
  void aRestartDoesNotTellTheViewsThatTheHostHasEnded() {
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    editor.start(hosted(RENDER, "", RENDER_256));
    editor.stopped();
    editor.request("cldb/host");

    editor.request("restart");
    assertEquals("stopped", editor.event("cldb/hostEnded", "exited", "stopped").text("event"));
  }

  @Test
  void aRestartWhoseHostIsGoneEndsTheSession() {
    editor.runTo(hosted(RENDER, "", RENDER_256), RENDER, "store", "");
    assertContains(
        editor.refusal("restart", "arguments", Json.of("program", "/no/such/host")),
        "/no/such/host");
    assertEquals(137, editor.ended());
  }

  /** Two runs of the host, each with a source, its options and one launch. */
  private static Json inTurn(List<?> first, List<?> second) {
    var args =
        new ArrayList<Object>(
            List.of("-c", "\"$0\" \"$1\" \"$2\" \"$3\" && \"$0\" \"$4\" \"$5\" \"$6\"", host()));
    args.addAll(first);
    args.addAll(second);
    return Json.of("program", "/bin/sh", "args", args);
  }
}
