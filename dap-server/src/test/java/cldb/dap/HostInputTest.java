package cldb.dap;

import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.RENDER_SUM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class HostInputTest extends Scenario {
  /** A host that reads its launch from its input. */
  private Json asking() {
    String script = "echo \"$ASK\"; read -r launch; \"$0\" \"$1\" '' \"$launch\"; exit 3";
    return Json.of("program", "sh", "args", List.of("-c", script, Fixtures.host(), RENDER))
        .with("cwd", scratch, "env", Json.of("ASK", "which?"));
  }

  private Json askForTerminal() throws Exception {
    reconnect("supportsRunInTerminalRequest", true);
    editor.start(asking().with("console", "integratedTerminal", "stopOnEntry", true));
    return editor.question("runInTerminal");
  }

  private Process openTerminal() throws Exception {
    Json question = askForTerminal();
    List<JsonElement> words = question.get("arguments").object().getAsJsonArray("args").asList();
    Process terminal =
        new ProcessBuilder(words.stream().map(JsonElement::getAsString).toList()).start();
    editor.answer(question, "success", true, "body", Json.of("processId", terminal.pid()));
    assertEquals("which?", terminal.inputReader(UTF_8).readLine());
    return terminal;
  }

  @Test
  void aHostReadsAFileInItsWorkingDirectory() throws IOException {
    write("typed text.txt", RENDER_256 + "\n");
    editor.start(asking().with("stdin", "typed text.txt"));
    assertEquals(3, editor.ended());
    assertContains(editor.output(), RENDER_SUM);
  }

  @Test
  void anInputThatIsNotThereIsNamed() {
    Json reply = editor.tryToStart(asking().with("stdin", "absent.txt"));
    assertContains(reply.text("message"), "the host's input", "absent.txt");
  }

  @Test
  void aHostReadsAndWritesTheEditorsTerminal() throws Exception {
    Process terminal = openTerminal();
    terminal.outputWriter(UTF_8).append(RENDER_256 + "\n").flush();
    editor.stopped();
    assertEquals("256", editor.value("get_global_size(0)"));
    assertEquals(3, editor.finish());
    assertEquals(RENDER_SUM, terminal.inputReader(UTF_8).readLine());
    assertEquals(3, terminal.waitFor());
  }

  @Test
  void aHostThatWaitsInTheTerminalEndsWithTheSession() throws Exception {
    ProcessHandle host = openTerminal().children().findFirst().orElseThrow();
    editor.request("terminate");
    assertEquals(137, editor.ended());
    host.onExit().get();
  }

  @Test
  void aTerminalThatDoesNotOpenEndsTheRun() throws Exception {
    Json question = askForTerminal();
    editor.answer(question, "success", false, "message", "no shell");
    assertEquals(1, editor.ended());
    assertContains(editor.output(), "cldb: the editor refused runInTerminal: no shell");
  }

  @Test
  void anEditorWithNoTerminalIsToldSo() {
    assertContains(
        editor.refusal("launch", "program", "sh", "console", "integratedTerminal"), "'stdin'");
  }
}
