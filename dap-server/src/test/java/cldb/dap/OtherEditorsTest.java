package cldb.dap;

import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Where nvim-dap and Helix differ from VS Code. */
class OtherEditorsTest extends Scenario {
  @Test
  void neovimNamesTextWithNoFileByItsBuffer() throws IOException {
    Path hidden = write("embedded.txt", Files.readString(RENDER));
    editor.start(
        Fixtures.hosted(hidden, "", RENDER_256).with("stopOnEntry", true, "env", List.of()));
    editor.stopped();
    int reference = editor.frames().getFirst().get("source").number("sourceReference");
    int line = editor.line() + 1;
    editor.request(
        "setBreakpoints",
        "source",
        Json.of("path", "dap-src://7/" + reference + "/"),
        "breakpoints",
        List.of(Json.of("line", line)));
    assertEquals("breakpoint", editor.step("continue").text("reason"));
    assertEquals(line, editor.line());
  }

  @Test
  void emptyTablesMayBeListsOrObjects() {
    editor.start(Json.of("program", "true", "args", Json.of(), "env", List.of()));
    assertEquals(0, editor.ended());
    editor.sendText(
        "{\"seq\": 99, \"type\": \"request\", \"command\": \"threads\", \"arguments\": []}");
    assertEquals("true", editor.reply(99).text("success"));
  }

  @Test
  void theThreadThatStoppedIsTheOneThatContinues() {
    editor.start(Fixtures.render().with("stopOnEntry", true));
    int thread = editor.stopped().number("threadId");
    for (String command : List.of(":focus 5", ":focus 9")) {
      int next = editor.go(command).number("threadId");
      assertEquals(thread, editor.event("continued").get("body").number("threadId"));
      thread = next;
    }
  }

  @Test
  void theBodyOfAFailureHoldsItsMessage() {
    Json reply = editor.reply(editor.send("next", Json.of()));
    assertEquals("the program is not stopped", reply.get("body").get("error").text("format"));
  }
}
