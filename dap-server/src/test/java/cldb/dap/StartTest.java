package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.FAULTS;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.render;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a lone kernel starts, and starts again. */
class StartTest extends Scenario {
  private static final String GUESSED =
      """
      {"source": "k.cl", "globalSize": [256], "localSize": [64],
       "kernelArgs": {"out": {"count": 256, "print": true}, "gap": 1}}
      """;

  private Path writeLaunch(String text) throws IOException {
    write("k.cl", "kernel void k(global int *out, int gap) { out[get_global_id(0) + gap] = 1; }");
    return write("k.cldb.json", text);
  }

  private Json failure() {
    return editor.event("cldb/startFailed").get("body");
  }

  @Test
  void aMistakeInTheLaunchFileKeepsTheRun() throws IOException {
    editor.start(Json.of("launchFile", writeLaunch(GUESSED), "stopOnEntry", true));
    editor.stopped();
    for (String name : List.of("globalSize", "gap")) {
      writeLaunch(GUESSED.replace(name, name + "e"));
      assertContains(editor.refusal("restart"), "k.cldb.json:", "did you mean '" + name);
      assertEquals("1", editor.value("gap"));
    }

    writeLaunch(GUESSED.replace("\"gap\": 1", "\"gap\": 0"));
    editor.request("restart");
    editor.stopped();
    assertEquals("0", editor.value("gap"));
  }

  @Test
  void failuresComeAsEventsToAnEditorThatAsks() throws IOException {
    Path file = writeLaunch(GUESSED.replace("source", "sorce"));
    Json launch = Json.of("launchFile", file, "stopOnEntry", true, "failureEvents", true);
    Json reply = editor.tryToStart(launch);
    assertFalse(reply.flag("success"));
    assertTrue(reply.get("body").get("error").has("showUser"));
    assertContains(failure().text("message"), "k.cldb.json:1:", "'sorce'");

    writeLaunch(GUESSED);
    editor.start(launch);
    editor.stopped();
    write("k.cl", "kernel void k(global int *out, int gap) { out[0] = 1 }");
    editor.request("restart");
    Json kept = failure();
    assertContains(kept.text("message"), "k.cl:1:");
    assertTrue(kept.flag("keepsRun"));
    assertEquals("1", editor.value("gap"));

    writeLaunch(GUESSED);
    editor.request("restart");
    editor.event("cldb/restarted");
    editor.stopped();

    editor.request("restart", "arguments", Json.of("program", "/no/such/host"));
    assertFalse(failure().flag("keepsRun"));
    assertEquals(137, editor.ended());
  }

  @Test
  void aMisspeltAttributeIsRefusedAndAnEditorsOwnIsNot() {
    Json host =
        Json.of("program", "/no/such/host", "type", "cldb", "name", "Run", "__sessionId", 1);
    assertContains(
        editor.tryToStart(host.with("stopOnEntyr", true)).text("message"),
        "unknown attribute 'stopOnEntyr'; did you mean 'stopOnEntry'?");
    assertContains(
        editor.tryToStart(Json.of("listen", "n", "teir", "jvm")).text("message"), "'tier'");
    assertContains(editor.tryToStart(render().with("choas", 1)).text("message"), "'chaos'");
    editor.start(render().with("preLaunchTask", "make", "type", "cldb", "name", "Run", "osx", 1));
    assertEquals(0, editor.ended());
  }

  @Test
  void madeUpArgumentsAreCalledThatUntilTheyAreEdited() throws IOException {
    editor.start(Json.of("launchFile", writeLaunch(GUESSED)));
    assertContains(editor.stopped().text("description"), "made up", "k.cldb.json");
    assertContains(editor.exception().text("description"), "outside", "made up");

    writeLaunch(GUESSED.replace("\"gap\": 1", "\"gap\": 2"));
    editor.request("restart");
    assertFalse(editor.stopped().has("description"));
    assertFalse(editor.exception().text("description").contains("made up"));
  }

  @Test
  void onlyABreakpointThatTheKernelCanHitReplacesTheStopOnEntry() {
    editor.setBreakpoints(FAULTS, Json.of("line", 5));
    editor.setBreakpoints(RENDER, at(RENDER, "clear"));
    editor.start(render().with("stopIfNoBreakpoint", true));
    assertEquals("entry", editor.stopped().text("reason"));

    editor.setBreakpoints(RENDER, at(RENDER, "store"));
    editor.request("restart");
    assertEquals("breakpoint", editor.stopped().text("reason"));

    editor.setBreakpoints(RENDER);
    editor.request(
        "restart", "arguments", render().with("stopIfNoBreakpoint", true).with("noDebug", true));
    assertEquals(0, editor.ended());
  }

  @Test
  void aBreakpointInAnEditedFileIsGivenUpOnlyIfTheOldCodeGoesOn() throws IOException {
    Path source = write("edited.cl", Fixtures.read(RENDER));
    editor.runTo(render().with("source", source), source, "call", "");
    write("edited.cl", Fixtures.read(RENDER).replace("n * n", "n + n"));
    assertFalse(editor.setBreakpoints(source, at(source, "store")).getFirst().flag("verified"));
    editor.request("restart");
    editor.stopped();

    write("edited.cl", Fixtures.read(RENDER).replace("n * n", "n - n"));
    editor.setBreakpoints(source, at(source, "store"));
    editor.go(":reload");
    editor.assertAt(source, "store");
    assertFalse(editor.output().contains("cannot be hit"), editor::output);

    write("edited.cl", Fixtures.read(RENDER));
    editor.setBreakpoints(source, at(source, "store"));
    editor.step("next");
    assertContains(editor.output(), "cannot be hit: edited.cl differs");
  }
}
