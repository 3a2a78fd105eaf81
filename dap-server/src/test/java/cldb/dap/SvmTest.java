package cldb.dap;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pointers into shared virtual memory, in variables, history and recordings. */
class SvmTest extends Scenario {
  private static final Path LIST = Fixtures.RENDER.resolveSibling("list.cl");

  @Test
  void storedPointersOpenAndLastThroughHistoryAndARecording() throws Exception {
    Path host = Fixtures.compile(LIST.resolveSibling("list.c"));
    Path recording = scratch.resolve("run");
    Json live = Json.of("program", host, "args", List.of(LIST.toString()), "record", recording);
    for (Json run : List.of(live, Json.of("recording", recording))) {
      reconnect();
      editor.runTo(run, LIST, "total", "@nth == 2");
      assertContains(editor.value("list->next"), "points into svm#2, which has been freed");
      assertContains(editor.console(":launches"), "launch 1: grow(svm#1)", "clEnqueueSVMUnmap");

      editor.go(":launch 2");
      Json second =
          editor.children(editor.children(editor.evaluate("list")).get("[0]")).get("next");
      assertContains(second.text("value"), "svm#2 (16 bytes)");
      assertEquals(
          "12", editor.children(editor.children(second).get("[0]")).get("value").text("value"));
      assertEquals("113", editor.value("list->next->next->value"));
      assertContains(editor.console(":stats (long *)svm#3"), "113");

      editor.go(":writer list->next->value");
      editor.assertAt(LIST, "grow");
      assertEquals("1", editor.value("@launch"));
      assertEquals("3", editor.value("list->next->value"));

      editor.setBreakpoints(LIST);
      assertContains(editor.step("continue").text("text"), "svm#2, which has been freed");
      assertEquals("3", editor.value("@launch"));
      assertContains(editor.output(), "total 136");
    }
  }
}
