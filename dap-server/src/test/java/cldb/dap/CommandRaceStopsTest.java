package cldb.dap;

import static cldb.dap.Fixtures.lineOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CommandRaceStopsTest extends Scenario {
  private static final Path SOURCE =
      Path.of("src/test/resources/fixtures/unordered.c").toAbsolutePath();
  private static final Path HOST = Fixtures.compile(SOURCE);

  @Test
  void aRaceInALoopStopsOnceAndNamesBothLines() {
    editor.start(Json.of("program", HOST));
    editor.stopped();
    String told = editor.exception().toString();
    assertContains(told, "data-race");
    assertContains(told, "unordered.c:" + lineOf(SOURCE, "first"));
    assertContains(told, "unordered.c:" + lineOf(SOURCE, "second"));
    assertEquals(0, editor.finish());
  }

  @Test
  void anIgnoredRaceStaysSilentAfterARestart() {
    editor.start(Json.of("program", HOST));
    editor.stopped();
    assertContains(
        editor.console(":ignore"), "data-race at unordered.c:" + lineOf(SOURCE, "second"));
    editor.request("restart");
    assertEquals(0, editor.ended());
  }

  @Test
  void aRuleMayNameTheEarlierCommand() throws IOException {
    write(
        "rules.json",
        "{\"ignore\": [{\"kind\": \"data-race\", \"line\": " + lineOf(SOURCE, "first") + "}]}");
    editor.start(Json.of("program", HOST, "cwd", scratch, "suppressions", "rules.json"));
    assertEquals(0, editor.ended());
    assertFalse(editor.output().contains("queue#"), editor::output);
  }
}
