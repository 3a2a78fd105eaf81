package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.lineOf;
import static cldb.dap.ScriptHost.SCRIPT;
import static cldb.dap.ScriptHost.STEPS;
import static cldb.dap.ScriptHost.scripted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Choosing a launch, and going through the whole run of a host. */
class RunTest extends Scenario {
  private static final String PLANT = "plant A A 9";
  private static final String GROW = "grow A A 1";
  private static final String TELL = "tell B A 2";

  private void runToTell(String... commands) {
    editor.runTo(scripted(STEPS, "", commands), STEPS, "tell", "@(5)");
  }

  private void assertValues(String expected, String... expressions) {
    assertEquals(expected, String.join(" ", Stream.of(expressions).map(editor::value).toList()));
  }

  private String note(String command) {
    return editor.go(command).text("description");
  }

  private String refusal(String line) {
    return editor.refusal(
        "evaluate", "expression", line, "context", "repl", "frameId", editor.frame());
  }

  @Test
  void aConditionNamesTheLaunchOnBothTiers() throws Exception {
    for (String tier : List.of("interpreter", "jvm")) {
      reconnect();
      editor.runTo(
          scripted(STEPS, "", PLANT, GROW, GROW, GROW).with("tier", tier),
          STEPS,
          "grow",
          "to[id] == 7 + @launch && @nth % 2 == 0");
      assertValues("3 2 9", "@launch", "@nth", "id");
      assertContains(refusal("@lunch"), "there are @launch, @nth");
    }
  }

  @Test
  void goesToAnyLaunchAndToItsEnd() {
    editor.setBreakpoints(STEPS, at(STEPS, "grow", "condition", "@(0)"));
    editor.start(scripted(STEPS, "", PLANT, GROW, GROW, GROW, TELL).with("stopOnEntry", true));
    editor.stopped();
    editor.go(":launch 4");
    editor.assertAt(STEPS, "grow_entry");
    assertValues("4 17", "@launch", "to[15]");
    editor.go(":launch 2");
    assertValues("2 15", "@launch", "to[15]");
    editor.go(":end-launch");
    editor.assertAt(STEPS, "grow_end");
    assertValues("2 16", "@launch", "to[15]");
    assertContains(editor.console(":launches grow"), "* launch 2: grow(buffer#1,", "  launch 4");
    assertFalse(editor.console(":launches grow").contains("plant"));
    editor.step("next");
    assertValues("3 0", "@launch", "get_global_id(0)");
    editor.step("stepBack");
    editor.assertAt(STEPS, "grow_end");
    assertContains(refusal(":launch 0"), "count from 1");
    editor.console(":launch 9");
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "launch 9 never came; the last was 5", "sum A = 151");
  }

  @Test
  void thePastIsReadOnlyAndTheHostNoticesNothing() {
    editor.runTo(scripted(STEPS, "", PLANT, TELL, GROW, TELL), STEPS, "tell", "@nth == 2 && @(5)");
    editor.go(":launch 2");
    assertContains(refusal("from[0] = 1"), "read-only");
    assertContains(refusal(":reload"), "read-only");
    assertContains(editor.console(":stats plant.to"), "106");
    editor.setBreakpoints(STEPS, at(STEPS, "tell", "condition", "@(15)"));
    editor.step("continue");
    assertValues("2", "@launch");
    editor.step("continue");
    assertValues("4 16", "@launch", "from[15]");
    assertEquals(0, editor.finish());
    assertEquals(
        List.of("told 0", "told 1", "sum A = 121", "sum B = 242"),
        editor.output().lines().filter(line -> line.matches("told.*|sum.*")).toList());
  }

  @Test
  void reverseContinueFindsBreakpointsAndFaultsAndEndsAtTheStart() {
    editor.setBreakpoints(STEPS, at(STEPS, "tell", "condition", "@(5)"));
    editor.start(scripted(STEPS, "", PLANT, GROW, "overrun C C 1", GROW, GROW, TELL));
    assertEquals("exception", editor.stopped().text("reason"));
    editor.step("continue");
    editor.setBreakpoints(STEPS, at(STEPS, "grow", "condition", "to[id] == 16"));
    editor.step("reverseContinue");
    assertValues("5 14", "@launch", "id");
    editor.step("reverseContinue");
    assertValues("4 15", "@launch", "id");
    assertEquals("exception", editor.step("reverseContinue").text("reason"));
    assertContains(editor.step("reverseContinue").text("description"), "no further");
    editor.assertAt(STEPS, "plant_entry");
  }

  @Test
  void theWriterIsAStoreACopyOrTheHostEvenInAReleasedBuffer() {
    runToTell("plant C C 9", "copy A C 5", "release C", "write A 1 7", "fill A 2 7", GROW, TELL);
    assertContains(note(":writer from[6]"), "copied from buffer#1 to buffer#2", "(5,0,0) stored");
    editor.assertAt(STEPS, "plant");
    editor.go(":launch 2");
    assertContains(note(":writer to[1]"), "the host wrote to[1] here");
    assertEquals("clEnqueueWriteBuffer", editor.frames().getFirst().text("name"));
    assertEquals(lineOf(SCRIPT, "write"), editor.frames().get(1).number("line"));
    editor.step("next");
    editor.go(":writer to[2]");
    assertEquals("clEnqueueFillBuffer", editor.frames().getFirst().text("name"));
    editor.step("stepBack");
    assertValues("1 -9", "@launch", "to[5]");
    assertEquals(0, editor.finish());
  }

  @Test
  void compiledCodeTellsAStoreOfTheSameValueFromOneBesideIt() {
    editor.runTo(
        scripted(STEPS, "", PLANT, "grow A A 0", "grow A A 0", TELL).with("tier", "jvm"),
        STEPS,
        "tell",
        "@(5)");
    editor.go(":writer from[4]");
    assertValues("3 4", "@launch", "id");
    assertContains(editor.request("threads").toString(), "work-item (4,0,0), past launch 3");
    editor.go(":writer to[5]");
    assertValues("1 5", "@launch", "id");
  }

  @Test
  void theRunsNamesMeanThePastAtAStopInIt() {
    runToTell("plant C C 9", "grow C C 1", "grow C C 1", "release C", "write A 1 7", TELL);
    editor.go(":launch 2");
    assertContains(editor.console(":stats buffer#1"), "106");
    assertContains(editor.console(":find grow.to == 15"), "[15]");
    assertContains(refusal(":stats buffer#2"), "is no buffer");
    assertContains(refusal(":stats tell.from"), "is no buffer");
    editor.go(":end-launch");
    assertContains(editor.console(":stats grow.to"), "121");
  }

  @Test
  void aDataBreakpointFindsThePastOfAReleasedBuffer() {
    editor.runTo(
        scripted(STEPS, "", "plant C C 9", "grow C C 1", "release C", TELL), STEPS, "grow", "@(9)");
    String id = editor.request("dataBreakpointInfo", "name", "to[3]").text("dataId");
    editor.request("setDataBreakpoints", "breakpoints", List.of(Json.of("dataId", id)));
    editor.go(":launch 3");
    editor.setBreakpoints(STEPS);
    assertEquals("data breakpoint", editor.step("reverseContinue").text("reason"));
    assertValues("2 3", "@launch", "id");
    editor.step("reverseContinue");
    assertValues("1 3", "@launch", "id");
  }

  @Test
  void aStoredPointerLeadsIntoThePastOfAReleasedSubBuffer() throws IOException {
    Path source =
        write(
            "stored.cl",
            """
            kernel void keep(global ulong *at, global int *cells, int n) {
              if (get_global_id(0) == 0) *at = (ulong)(cells + n);
            }
            kernel void use(global ulong *at, global int *cells, int n) {
              if (get_global_id(0) == 0) *(global int *)*at = n;
            }
            kernel void idle(global int *a, global int *b, int n) {
              a[get_global_id(0)] = n; // @idle
            }
            """);
    editor.runTo(
        scripted(
            source,
            "",
            "keep A S 3",
            "use A R 7",
            "copy B R 3",
            "release S",
            "release R",
            "idle A B 0"),
        source,
        "idle",
        "@(0)");
    editor.go(":writer b[4]");
    assertValues("2", "@launch");
    editor.go(":end-launch");
    assertValues("7", "cells[3]");
  }

  @Test
  void aPastLaunchLacksTheValuesThatItLackedThen() {
    editor.start(
        scripted(STEPS, "", "plant A A 9", "move A N 0", "plant N N 9", TELL)
            .with("stopOnEntry", true));
    editor.stopped();
    editor.console(":check uninitialized on");
    assertContains(editor.step("continue").toString(), "uninitialized");
    editor.go(":launch 3");
    editor.go(":end-launch");
    assertContains(editor.step("reverseContinue").toString(), "uninitialized");
    assertValues("2", "@launch");
  }

  @Test
  void aRunCanBeEndedFromThePast() {
    runToTell(PLANT, GROW, TELL);
    editor.go(":launch 1");
    editor.request("terminate");
    editor.event("terminated");
    assertFalse(editor.output().contains("sum A"));
  }

  @Test
  void aValueThatTheUserSetStaysInThePast() {
    editor.runTo(scripted(STEPS, "", PLANT, GROW, TELL), STEPS, "plant", "@(3)");
    editor.console("value = 100");
    editor.console("to[0] = -50");
    editor.go(":launch 3");
    editor.go(":launch 2");
    assertValues("-50 100", "to[0]", "to[3]");
    assertContains(note(":writer to[0]"), "you set to[0] here");
    editor.go(":launch 2");
    assertContains(note(":origin to[3]"), "you set the value here");
  }

  @Test
  void programVariablesHaveAPastToo() throws IOException {
    Path source =
        write(
            "count.cl",
            """
            global int calls = 10;
            kernel void idle(global int *a, global int *b, int n) { a[get_global_id(0)] = n; }
            kernel void count(global int *a, global int *b, int n) {
              if (get_global_id(0) == 0) calls += n; // @count
              if (get_global_id(0) == 0) a[1] = calls;
            }
            """);
    editor.runTo(
        scripted(
            source, "-cl-std=CL2.0", "idle A A 0", "count A A 1", "count A A 2", "count A A 4"),
        source,
        "count",
        "@nth == 3");
    editor.go(":writer calls");
    assertValues("3 13", "@launch", "calls");
    editor.go(":launch 1");
    assertValues("10", "calls");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "sum A = 17");
  }

  @Test
  void aFailedCallHasAPastAndIsComeBackTo() {
    editor.start(scripted(STEPS, "", PLANT, GROW, "fail A", TELL));
    editor.stopped();
    editor.step("stepBack");
    assertValues("2 16", "@launch", "to[15]");
    assertEquals("exception", editor.step("continue").text("reason"));
    editor.go(":launch 3");
    assertValues("3", "@launch");
    assertEquals(0, editor.finish());
  }

  @Test
  void theOriginIsFollowedThroughCallsCopiesAndLaunches() {
    runToTell("plant C C 9", "move D C 0", "copy A D 5", "copy A A 6", "tell B A 2");
    String way = note(":origin from[7]");
    editor.assertAt(STEPS, "made");
    assertValues("1 5", "@launch", "id");
    assertContains(way, "copied from buffer#2", "return value;", "launch 1, work-item (5,0,0)");
    assertContains(note(":origin bad"), "an argument of this launch");
  }

  @Test
  void aNanAndAnInfinityAreFollowedThroughArithmetic() {
    editor.runTo(
        scripted(STEPS, "", "blur A B 1", "blur B A 2", "blur A B 3", "blur B A 4", "blur A B 5"),
        STEPS,
        "blur",
        "@nth == 5 && @(5)");
    editor.go(":origin sum");
    editor.assertAt(STEPS, "nan");
    assertValues("4 4", "step", "id");
    editor.go(":origin sum");
    editor.assertAt(STEPS, "infinite");
    assertValues("2 3", "step", "id");
  }

  @Test
  void launchesThatAConditionRulesOutStayOnTheDeviceAndTheEngineStandsInForThem() {
    editor.runTo(
        scripted(STEPS, "", PLANT, GROW, GROW, GROW).with("device", "portable"),
        STEPS,
        "grow",
        "id == 1 && @launch > 3");
    assertEquals(3, editor.console(":launches on the device").lines().count());
    assertContains(note(":writer to[5]"), "launch 1 ran on the device, and the engine's replay");
    editor.assertAt(STEPS, "plant");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "sum A = 151");
  }

  @Test
  void reloadRunsTheLaunchAgainAndKeepsThePast() throws IOException {
    String text = Fixtures.read(STEPS);
    Path source = write("steps.cl", text.replace("\n", "\r\n"));
    editor.setBreakpoints(source, at(source, "grow", "condition", "@launch == 3 && @(9)"));
    editor.start(scripted(source, "", PLANT, GROW, GROW, GROW));
    editor.stopped();
    assertContains(refusal(":reload"), "no saved edit");
    write("steps.cl", text.replace("+= by", "+= bye"));
    assertContains(refusal(":reload"), "does not compile", "bye");
    write("steps.cl", text.replace("int by)", "long by)"));
    assertContains(refusal(":reload"), "changes the parameters of kernel 'grow'");
    write("steps.cl", text.replace("+= by", "+= 10 * by"));
    editor.go(":reload");
    editor.assertAt(source, "grow");
    assertValues("3 9 19", "@launch", "id", "to[8]");
    editor.go(":launch 2");
    editor.go(":end-launch");
    assertValues("9", "to[8]");
    editor.setBreakpoints(source);
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "sum A = " + (106 + 15 * 21));
  }

  @Test
  void aLoneKernelIsARunOfOneLaunchAndReloadsItsHeader() throws IOException {
    write("n.h", "#define N 1\n");
    Path source =
        write(
            "k.cl", "#include \"n.h\"\nkernel void k(global int *a) {\n  a[0] += N; // @add\n}\n");
    editor.setBreakpoints(source, at(source, "add"));
    editor.start(Fixtures.kernel(source, "k", 1, 1, "a: {count: 1, print: true}"));
    editor.stopped();
    assertContains(editor.console(":launches"), "* launch 1: k(a)");
    editor.go(":end-launch");
    write("n.h", "#define N 7\n");
    editor.go(":reload");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "a[0] = 7");
  }
}
