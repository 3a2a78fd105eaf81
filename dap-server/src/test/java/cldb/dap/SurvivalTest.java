package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.GROUPS;
import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.RENDER_SUM;
import static cldb.dap.Fixtures.VALUES;
import static cldb.dap.Fixtures.host;
import static cldb.dap.Fixtures.hostProcesses;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Fixtures.kernel;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import cldb.platform.host.AttachedHost;
import cldb.platform.host.HostCommand;
import cldb.platform.host.HostException;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts, kernels and editors that misbehave. Every scenario ends with a look for leftovers. */
class SurvivalTest extends Scenario {
  private static final String SPIN = "spin 4 1 0 A:1";
  private static final String BAD_ARGUMENT = "sobel 64 16 0 A:64 B:64 8 8";

  @ParameterizedTest
  @CsvSource({
    "kill,  false, 137, SIGKILL",
    "kill,  true,  137, SIGKILL",
    "crash, false, 139, SIGSEGV",
    "crash, true,  139, SIGSEGV",
    "exit,  false, 7,   ''",
    "exit,  true,  7,   ''"
  })
  void theHostEndsUnderAKernel(String fate, boolean running, int exitCode, String cause)
      throws IOException {
    editor.runTo(mortal(hosted(GROUPS, "", SPIN)), GROUPS, "spin", "");
    if (running) {
      editor.request("continue");
    }

    meet(fate);
    assertEquals(exitCode, editor.ended());
    assertContains(editor.output(), "ended in the middle of kernel 'spin', launch 1", cause);
    assertContains(editor.refusal("evaluate", "expression", "flag"), "not stopped");
    assertContains(editor.console(":trace"), "clBuildProgram");
  }

  @ParameterizedTest
  @CsvSource({"kill, 137", "exit, 7"})
  void theHostEndsAtAFailedCall(String fate, int exitCode) throws IOException {
    editor.start(mortal(hosted(RENDER, "", BAD_ARGUMENT)));
    editor.stopped();
    meet(fate);
    assertEquals(exitCode, editor.ended());
  }

  @Test
  void theHostIsKilledUnderALookThatWouldNeverEnd() throws IOException {
    editor.runTo(hosted(PATHS, "", "count 2 2 0 A:1"), PATHS, "count", "i == 5");
    int across = editor.send("evaluate", Json.of("expression", ":across i", "context", "repl"));
    editor.event("progressStart");

    meet("kill");
    assertEquals("cancelled", editor.reply(across).text("message"));
    assertEquals(137, editor.ended());
  }

  @Test
  void aHostsKernelThatPrintsWithoutEndIsPausedAndKilled() throws IOException {
    editor.start(hosted(PATHS, "", "chatter 1 1 0"));
    editor.firstOutput();
    assertEquals("pause", editor.step("pause").text("reason"));

    editor.request("continue");
    meet("kill");
    assertEquals(137, editor.ended());
    assertContains(editor.output(), "still here\n", "in the middle of kernel 'chatter'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theEditorGoesAwayFromAKernel(boolean running) throws Exception {
    editor.runTo(hosted(GROUPS, "", SPIN), GROUPS, "spin", "");
    if (running) {
      editor.request("continue");
    }

    ProcessHandle process = hostProcesses().getFirst();
    editor.close();
    assertFalse(process.isAlive());
  }

  @Test
  void theEditorGoesAwayAsSoonAsItHasLaunched() throws Exception {
    editor.send("launch", hosted(GROUPS, "", SPIN));
    editor.send("configurationDone", Json.of());
    editor.send("restart", Json.of());
    editor.close();
    Leftovers.assertNone();
  }

  @Test
  void anAttachedHostOutlivesItsEditorAndItsCallsFail() throws Exception {
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    try (AttachedHost attached = attach()) {
      editor.stopped();
      editor.close();
      assertEquals(1, attached.waitFor().code());
    }
  }

  @Test
  void aRestartLeavesAnAttachedHostAsItIs() throws Exception {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "@(7)"));
    try (AttachedHost attached = attach()) {
      editor.stopped();
      editor.request("restart");
      assertContains(editor.output(), "cannot restart it");
      assertEquals("7", editor.value("id"));
      editor.request("continue");
      assertEquals(0, attached.waitFor().code());
    }
    assertEquals(0, editor.ended());
  }

  @Test
  void twoDebuggersRunSideBySide() throws Exception {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "@(7)"));
    try (AttachedHost attached = attach();
        var other = new Editor()) {
      assertContains(
          other.tryToStart(Json.of("listen", Leftovers.ATTACH_NAME)).text("message"),
          "another debugger");
      other.runTo(hosted(RENDER, "", RENDER_256), RENDER, "store", "@(8)");
      editor.stopped();
      assertEquals(List.of("7", "8"), List.of(editor.value("id"), other.value("id")));

      assertEquals(0, other.finish());
      assertContains(other.output(), RENDER_SUM);
      editor.request("continue");
      assertEquals(0, attached.waitFor().code());
    }
    assertEquals(0, editor.ended());
  }

  @Test
  void eightHostThreadsStopOneAfterAnother() {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "hitCondition", "8"));
    editor.start(
        hosted(RENDER, "", RENDER_256, RENDER_256).with("env", Json.of("HOST_THREADS", "8")));
    assertStopsInTurn(16);
    assertEquals(8, editor.output().lines().filter(RENDER_SUM::equals).count());
  }

  @Test
  void eightHostThreadsFailOneAfterAnother() {
    editor.start(hosted(RENDER, "", BAD_ARGUMENT).with("env", Json.of("HOST_THREADS", "8")));
    editor.stopped();
    assertContains(editor.exception().text("description"), "CL_INVALID_ARG_SIZE");

    // The first thread to go on ends the process, under the stops of the others.
    editor.request("continue");
    assertEquals(1, editor.event("exited").get("body").number("exitCode"));
  }

  @Test
  void severalProcessesStopOneAfterAnother() {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "hitCondition", "8"));
    editor.start(threeProcesses());
    assertStopsInTurn(3);
    assertEquals(3, editor.output().lines().filter(RENDER_SUM::equals).count());
  }

  @Test
  void terminatingEndsEveryProcess() {
    editor.runTo(threeProcesses(), RENDER, "store", "");
    editor.request("terminate");
    assertEquals(137, editor.ended());
  }

  @Test
  void debuggingGoesOnWhenOneOfTheHostsProcessesIsKilled() throws IOException {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "@(7)"));
    editor.start(shell("\"$@\"; \"$@\""));
    editor.stopped();

    meet("kill");
    editor.stopped();
    assertEquals("7", editor.value("id"));
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "in the middle of kernel 'render', launch 1", RENDER_SUM);
  }

  @Test
  void aConditionOrALogPointThatNeverEndsSaysSo() {
    editor.setBreakpoints(
        VALUES,
        at(VALUES, "shown", "condition", "@(0)", "logMessage", "got {forever(1)}"),
        at(VALUES, "shown", "condition", "forever(id)"));
    editor.start(hosted(VALUES, "", "values 4 4 0 A:4 B:64 local:4"));
    assertContains(editor.stopped().text("description"), "'forever(id)' failed", "did not end");
    assertContains(editor.output(), "got <");
    assertEquals("1", editor.value("id"));
  }

  @Test
  void aWatchThatPrintsWithoutEndSaysSo() throws IOException {
    Path source =
        write(
            "k.cl",
            """
            void chatter(int x) { for (;;) printf("%4000d", x); }
            kernel void k(int n) {
              n++; // @stop
            }
            """);
    editor.runTo(kernel(source, "k", 1, 1, "n: 4"), source, "stop", "");
    assertContains(
        editor.refusal("evaluate", "expression", "chatter(1)", "context", "repl"),
        "cannot print more than");
    assertEquals("4", editor.value("n"));
  }

  @Test
  void theSessionEndsWhenItsOutputCannotBeWritten() throws Exception {
    try (var requests = new PipedOutputStream();
        var server = new DapServer(new PipedInputStream(requests), _ -> new PipedOutputStream())) {
      String body = Json.of("seq", 1, "type", "request", "command", "threads").toString();
      requests.write(("Content-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
      assertTimeoutPreemptively(Duration.ofSeconds(60), server::serve);
    }
  }

  /** Each launch stops at its eighth work-item, with its own buffer, and can be stepped. */
  private void assertStopsInTurn(int launches) {
    editor.stopped();
    for (int launch = 1; launch <= launches; launch++) {
      assertEquals(launch, editor.request("cldb/stop").get("launch").number("number"));
      assertEquals(List.of("7", "43"), List.of(editor.value("id"), editor.value("out[6]")));
      editor.step("stepBack");
      editor.step("next");
      if (launch < launches) {
        editor.step("continue");
      }
    }
    assertEquals(0, editor.finish());
  }

  private static Json threeProcesses() {
    return shell("\"$@\" & \"$@\" & \"$@\"; wait");
  }

  /** A script whose arguments are the command of a host that renders. */
  private static Json shell(String script) {
    var args = new ArrayList<>(List.of("-c", script, "sh"));
    args.addAll(renderingHost());
    return Json.of("program", "/bin/sh", "args", args);
  }

  private static List<String> renderingHost() {
    return List.of(host().toString(), RENDER.toString(), "", RENDER_256);
  }

  private AttachedHost attach() throws HostException, InterruptedException {
    editor.start(Json.of("listen", Leftovers.ATTACH_NAME));
    return AttachedHost.start(
        Leftovers.ATTACH_NAME,
        new HostCommand(renderingHost(), scratch, Map.of(), HostCommand.Streams.PIPED));
  }

  private Json mortal(Json host) {
    return host.with("env", Json.of("HOST_FATES", scratch));
  }

  private void meet(String fate) throws IOException {
    if (fate.equals("kill")) {
      hostProcesses().getFirst().destroyForcibly();
    } else {
      Files.createFile(scratch.resolve(fate));
    }
  }
}
