package cldb.dap;

import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.hosted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostFramesTest extends Scenario {
  private static final Path HOST = RENDER.resolveSibling("host.c");
  private static final String CLEAR = "clear 256 16 0 A:256";

  @Test
  void standBelowTheKernelsAndNameTheLinesOfObjectsAndCalls() throws Exception {
    editor.runTo(hosted(RENDER, "", CLEAR), RENDER, "clear", "");
    List<Json> frames = editor.frames();
    assertEquals(
        List.of("clear", "clEnqueueNDRangeKernel", "run", "main"),
        frames.stream().map(frame -> frame.text("name")).toList());
    assertEquals(HOST.toRealPath().toString(), frames.get(2).get("source").text("path"));
    assertEquals(Fixtures.lineOf(HOST, "enqueue"), frames.get(2).number("line"));
    assertEquals(
        List.of(), editor.request("scopes", "frameId", frames.get(2).number("id")).list("scopes"));
    assertContains(editor.console(":objects"), "made at = " + place("buffer"));
    assertContains(editor.console(":trace " + place("buffer")), "clCreateBuffer(");
  }

  @Test
  void comeInLaterPagesOfTheStack() {
    editor.runTo(hosted(RENDER, "", CLEAR), RENDER, "clear", "");
    int thread = editor.request("threads").list("threads").getFirst().number("id");
    assertFalse(editor.request("stackTrace", "threadId", thread, "levels", 1).has("totalFrames"));
    Json rest = editor.request("stackTrace", "threadId", thread, "startFrame", 1, "levels", 19);
    assertEquals(
        List.of(4, 3), List.of(rest.number("totalFrames"), rest.list("stackFrames").size()));
  }

  @Test
  void standBelowAFailedCall() {
    editor.start(hosted(RENDER, "", "clear 256 7 0 A:256"));
    editor.stopped();
    assertEquals(Fixtures.lineOf(HOST, "enqueue"), editor.frames().get(1).number("line"));
    assertContains(editor.console(":problems"), "at " + place("enqueue"));
  }

  private static String place(String mark) {
    return "host.c:" + Fixtures.lineOf(HOST, mark);
  }
}
