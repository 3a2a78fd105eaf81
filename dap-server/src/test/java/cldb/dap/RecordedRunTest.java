package cldb.dap;

import static cldb.dap.ScriptHost.STEPS;
import static cldb.dap.ScriptHost.scripted;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recording a host under the debugger, and debugging the recording. */
class RecordedRunTest extends Scenario {
  @TempDir Path parent;

  @Test
  void historyWorksInARecordingThatHasBeenMoved() throws Exception {
    Json host = scripted(STEPS, "", "plant A A 9", "write A 2 40", "grow A A 1", "tell B A 2");
    editor.start(host.with("record", parent.resolve("run")));
    assertEquals(0, editor.ended());
    Path moved = Files.move(parent.resolve("run"), parent.resolve("moved on"));

    reconnect();
    editor.runTo(Json.of("recording", moved), STEPS, "tell", "@(5)");
    assertEquals("41", editor.value("from[2]"));
    assertContains(editor.console(":launches"), "* launch 3: tell", "clEnqueueWriteBuffer");
    assertContains(editor.console(":stats from"), "41");
    editor.go(":writer from[5]");
    editor.assertAt(STEPS, "plant");
    assertEquals("1", editor.value("@launch"));
    editor.setBreakpoints(STEPS);
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "told 1");
  }

  @Test
  void aValueThatTheUserSetIsKeptAndASecondRunHasItsOwnFolder() throws Exception {
    Json host =
        scripted(STEPS, "", "plant A A 9", "tell B A 2").with("record", parent.resolve("run"));
    editor.start(host);
    assertEquals(0, editor.ended());
    reconnect();
    editor.runTo(host, STEPS, "plant", "@(0)");
    editor.console("value = 77");
    assertEquals(0, editor.finish());
    assertContains(editor.output(), "told 77", "recording into " + parent.resolve("run-2"));

    reconnect();
    editor.start(Json.of("recording", parent.resolve("run-2")));
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "told 77", "launch 1 is the first whose results differ");
  }

  @Test
  void aReplayStopsAtAFailedCallAndGoesBackFromIt() throws Exception {
    Json host = scripted(STEPS, "", "plant A A 9", "fail A").with("record", parent.resolve("run"));
    editor.start(host);
    editor.stopped();
    assertEquals(0, editor.finish());

    reconnect();
    editor.start(Json.of("recording", parent.resolve("run")));
    editor.stopped();
    assertContains(editor.frames().getFirst().text("name"), "clEnqueueWriteBuffer");
    editor.go(":launch 1");
    assertEquals("9", editor.value("bad"));
  }

  @Test
  void aFolderThatIsNoRecordingIsRefused() {
    assertContains(
        editor.tryToStart(Json.of("recording", parent)).text("message"), "is not a recording");
  }
}
