package cldb.dap;

import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.hosted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is known of a host that ends, or is ended. */
class HostEndTest extends Scenario {
  private List<Json> problemsAtTheEnd() {
    return editor.event("cldb/hostEnded").get("body").list("problems");
  }

  private void stopInAHost() {
    editor.check("leak");
    editor.runTo(hosted(RENDER, "", "clear 256 16 0 A:256"), RENDER, "clear", "");
    editor.request("cldb/host");
  }

  @Test
  void aHostThatIsStoppedHasNoLeaks() {
    stopInAHost();
    editor.request("restart");
    editor.stopped();
    assertEquals("leak", editor.exception().text("exceptionId"));
    long leaks = editor.output().lines().filter(line -> line.contains("never released")).count();

    editor.setBreakpoints(RENDER, Editor.at(RENDER, "clear"));
    editor.request("restart");
    editor.stopped();
    editor.request("terminate");
    assertEquals(List.of(), problemsAtTheEnd());
    assertEquals(137, editor.ended());
    assertEquals(
        leaks, editor.output().lines().filter(it -> it.contains("never released")).count());
  }

  @Test
  void aHostThatIsKilledHasNoLeaks() {
    stopInAHost();
    Fixtures.hostProcesses().getFirst().destroyForcibly();
    assertEquals(List.of(), problemsAtTheEnd());
    assertEquals(137, editor.ended());
    assertContains(editor.output(), "SIGKILL");
  }

  @Test
  void theExitCodeIsShown() {
    String script = "\"$0\" \"$1\" '' \"$2\"; exit 5";
    editor.start(
        Json.of(
            "program", "sh", "args", List.of("-c", script, Fixtures.host(), RENDER, RENDER_256)));
    assertEquals(5, editor.ended());
    assertContains(editor.output(), "the host ended with exit code 5\n");
  }

  @Test
  void whatAHostPrintsBeforeItCrashesIsShownAsItIs() throws IOException {
    Path source =
        write(
            "crash.c",
            """
            #include <signal.h>
            #include <stdio.h>
            int main(void) {
              for (int i = 0; i < 5000; i++) printf("line\\t%d\\n", i);
              return raise(SIGSEGV);
            }
            """);
    editor.start(Json.of("program", Fixtures.compile(source)));
    assertEquals(139, editor.ended());
    assertContains(editor.output(), "line\t0\nline\t1\n", "line\t4999\ncldb: ", "SIGSEGV");
    assertFalse(editor.output().contains("loader"), editor::output);
  }

  @Test
  void aScriptRunsWithPythonAndItsLastWordsAreShown() throws IOException {
    write("host.py", "import os, sys\nprint('given', sys.argv[1])\nos.abort()\n");
    Json script = Json.of("program", "host.py", "args", List.of("this"), "cwd", scratch);
    editor.start(script);
    assertEquals(134, editor.ended());
    assertContains(editor.output(), "given this\n");

    editor.start(script.with("python", "echo"));
    assertEquals(0, editor.ended());
    assertContains(editor.output(), "host.py this\n");
  }
}
