package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.kernel;
import static cldb.dap.Fixtures.render;
import static cldb.dap.Fixtures.spin;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProtocolTest extends Scenario {
  @Test
  void refusesRequestsThatComeOutOfOrder() {
    for (String command :
        List.of(
            "continue", "next", "stepBack", "stackTrace", "scopes", "variables", "exceptionInfo")) {
      assertContains(editor.refusal(command), "not stopped");
    }
    assertContains(editor.refusal("pause"), "not running");
    assertContains(editor.refusal("restart"), "nothing was launched");
    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    int launch = editor.send("launch", render());
    assertContains(editor.refusal("restart"), "'configurationDone' must come first");
    editor.request("configurationDone");
    editor.request("configurationDone");
    assertTrue(editor.reply(launch).flag("success"));
    editor.stopped();
    assertContains(editor.refusal("launch", "program", "true"), "already");
  }

  @Test
  void refusesStaleReferences() {
    editor.runTo(render(), RENDER, "call", "");
    int frame = editor.frame();
    int locals = editor.scope("Locals").number("variablesReference");
    editor.step("next");
    editor.scope("Locals");
    assertContains(editor.refusal("scopes", "frameId", frame), "does not belong");
    assertContains(editor.refusal("variables", "variablesReference", locals), "does not belong");
    assertContains(editor.refusal("stackTrace", "threadId", 999), "no thread");
    assertContains(editor.refusal("source", "sourceReference", 999), "no program");
  }

  @Test
  void goesOnAfterMalformedMessages() {
    editor.runTo(render(), RENDER, "store", "@(3)");
    for (String body :
        List.of(
            "",
            "{",
            "[]",
            "null",
            "7",
            "{}",
            "[".repeat(100_000),
            "{\"type\":\"request\"}",
            "{\"seq\":\"x\",\"type\":\"request\",\"command\":\"threads\"}",
            "{\"seq\":9000,\"type\":\"response\",\"request_seq\":1}",
            "{\"seq\":9001,\"type\":\"request\",\"command\":\"cancel\",\"arguments\":[1]}")) {
      editor.sendText(body);
    }
    editor.sendRaw("Content-Length: many\r\n\r\n");
    editor.sendRaw("no header at all\r\n\r\n");
    assertEquals("3", editor.value("id"));
    assertContains(editor.output(), "malformed message");
    assertContains(editor.reply(9001).text("message"), "arguments are malformed");
    assertContains(editor.refusal("levitate"), "no request 'levitate'");
  }

  @Test
  void answersEveryRequestWhateverItsArguments() {
    editor.runTo(render(), RENDER, "store", "@(3)");
    List<String> names =
        List.of(
            "source",
            "breakpoints",
            "filters",
            "line",
            "column",
            "frameId",
            "threadId",
            "variablesReference",
            "name",
            "value",
            "expression",
            "context",
            "text",
            "start",
            "count",
            "offset",
            "memoryReference",
            "data",
            "bytes",
            "asAddress",
            "format",
            "levels",
            "startFrame",
            "sourceReference");
    List<Object> values =
        List.of(
            -1,
            0,
            1,
            2,
            Integer.MAX_VALUE,
            Long.MIN_VALUE,
            1.5,
            true,
            "",
            "id",
            "out",
            "repl",
            "0x1080000000000",
            "\0",
            List.of(),
            List.of(Json.of()),
            List.of(Json.of("line", -5, "name", "", "dataId", "x")),
            Json.of(),
            Json.of("path", RENDER),
            Json.of("path", "\0"),
            Json.of("path", "/"));
    List<String> commands =
        List.of(
            "setBreakpoints",
            "setFunctionBreakpoints",
            "setExceptionBreakpoints",
            "setDataBreakpoints",
            "dataBreakpointInfo",
            "breakpointLocations",
            "stackTrace",
            "scopes",
            "variables",
            "setVariable",
            "setExpression",
            "evaluate",
            "completions",
            "readMemory",
            "writeMemory",
            "source",
            "stepInTargets",
            "cancel");
    var random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      Json arguments = Json.of();
      for (int i = random.nextInt(20); i > 0; i--) {
        arguments =
            arguments.with(
                names.get(random.nextInt(names.size())), values.get(random.nextInt(values.size())));
      }
      String command = commands.get(random.nextInt(commands.size()));
      String sent = command + " " + arguments;
      String message = editor.reply(editor.send(command, arguments)).text("message");
      assertFalse(message.contains("internal error"), () -> sent + "\n" + message);
    }
    assertEquals("3", editor.value("get_global_id(0)"));
  }

  @Test
  void endsAtAMessageAboveTheLimit() {
    editor.sendRaw("Content-Length: 2000000000\r\n\r\n");
    assertContains(editor.firstOutput(), "above the limit");
  }

  @Test
  void keepsItsPlaceInAStormOfStepsAndPauses() {
    editor.runTo(kernel(PATHS, "count", 1, 1, "out: {count: 1}"), PATHS, "count", "");
    List<String> commands =
        List.of("next", "stepIn", "stepBack", "continue", "pause", "pause", "threads", "stepOut");
    var random = new Random(2);
    int resumed = 0;
    for (int burst = 0; burst < 50; burst++) {
      List<Integer> sent =
          IntStream.range(0, 20)
              .mapToObj(_ -> editor.send(commands.get(random.nextInt(commands.size())), Json.of()))
              .toList();
      for (int request : sent) {
        Json reply = editor.reply(request);
        assertTrue(
            reply.flag("success") || reply.text("message").contains("not stopped"),
            reply::toString);
        resumed += reply.flag("success") && !reply.text("command").matches("pause|threads") ? 1 : 0;
      }
    }
    editor.request("pause");
    IntStream.range(0, resumed).forEach(_ -> editor.stopped());
    editor.setBreakpoints(PATHS, at(PATHS, "count"));
    editor.step("continue");
    assertEquals("1", editor.value("sum == (uint)((ulong)i * (i - 1) / 2) && out[0] == sum"));
  }

  @Test
  void pausesAKernelThatPrintsWithoutEnd() {
    editor.start(kernel(PATHS, "chatter", 1, 1, ""));
    editor.firstOutput();
    assertEquals("pause", editor.step("pause").text("reason"));
  }

  @Test
  void cancellingALongLaunchPausesIt() {
    editor.start(spin());
    Json bar = editor.event("progressStart").get("body");
    editor.request("cancel", "progressId", bar.text("progressId"));
    assertEquals("pause", editor.stopped().text("reason"));
    editor.event("progressEnd");
  }

  @Test
  void cancelsALookThatWouldNeverEnd() {
    editor.runTo(kernel(PATHS, "count", 2, 2, "out: {count: 1}"), PATHS, "count", "i == 5");
    int across = editor.send("evaluate", Json.of("expression", ":across i", "context", "repl"));
    editor.request(
        "cancel", "progressId", editor.event("progressStart").get("body").text("progressId"));
    assertEquals("cancelled", editor.reply(across).text("message"));
    editor.event("progressEnd");
    assertEquals("5", editor.value("i"));
    editor.console(":focus 1");
    assertEquals("pause", editor.step("pause").text("reason"));
    assertEquals("5", editor.value("i"));
  }

  @Test
  void aStepDoesNotWaitForAView() {
    editor.runTo(kernel(PATHS, "count", 2, 2, "out: {count: 1}"), PATHS, "count", "i == 5");
    int map = editor.send("cldb/map", Json.of("expression", "i"));
    assertEquals("Mapping work-items", editor.event("progressStart").get("body").text("title"));
    editor.step("next");
    assertEquals("cancelled", editor.reply(map).text("message"));
    assertEquals("15", editor.value("sum"));
  }

  @Test
  void aBadLaunchNamesItsCause() throws IOException {
    Path broken = write("broken.cl", "kernel void k(global int *out) {\n  out[0] = missing;\n}\n");
    Map.of(
            Json.of(), "either 'program'",
            Json.of("program", "/no/such/host"), "/no/such/host",
            Json.of("program", "true", "args", "one two"), "'args' must be a list",
            Json.of("program", "true", "workItem", "first"), "'workItem' must be",
            Json.of("launchFile", "/no/such.json"), "/no/such.json",
            kernel(broken, "k", 1, 1, "out: {count: 1}"), "broken.cl:2:12: error",
            kernel(RENDER, "clear", 1, 1, "uot: {count: 1}"), "uot")
        .forEach(
            (configuration, cause) ->
                assertContains(editor.tryToStart(configuration).text("message"), cause));
  }
}
