package cldb.dap;

import static cldb.dap.Editor.at;
import static cldb.dap.Fixtures.RENDER;
import static cldb.dap.Fixtures.RENDER_256;
import static cldb.dap.Fixtures.RENDER_SUM;
import static cldb.dap.Fixtures.hosted;
import static cldb.dap.Scenario.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.session.DebugSession;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Plants one bug in a session, which must be told in a line and must not end the session. */
class InternalErrorTest {
  private static final String BUG = "a planted bug";

  /** The name of the debugger's method, or the line of output, that fails the next time. */
  private final AtomicReference<String> failing = new AtomicReference<>("");

  private final Editor editor = new Editor(this::buggyDebugger);

  @AfterEach
  void disconnect() throws Exception {
    editor.close();
    Leftovers.assertNone();
  }

  @Test
  void inARequest() throws IOException {
    editor.runTo(hosted(RENDER, "", RENDER_256), RENDER, "store", "@(3)");
    failing.set("threads");
    assertTold(
        editor.reply(editor.send("threads", Json.of())).text("message"),
        "answering the request threads");

    assertEquals(2, editor.request("threads").list("threads").size());
    assertRunsToTheEnd();
  }

  @Test
  void inAMotion() throws IOException {
    editor.runTo(hosted(RENDER, "", RENDER_256), RENDER, "store", "@(3)");
    logAtWorkItem9();
    assertTold(editor.step("continue").text("description"), "running kernel 'render'");

    editor.assertAt(RENDER, "store");
    assertEquals("3", editor.value("id"));
    assertRunsToTheEnd();
  }

  @Test
  void beforeTheFirstStop() throws IOException {
    logAtWorkItem9();
    editor.start(hosted(RENDER, "", RENDER_256));
    assertTold(editor.stopped().text("description"), "running kernel 'render'");

    editor.assertAt(RENDER, "first");
    assertRunsToTheEnd();
  }

  @Test
  void inAnEvent() throws IOException {
    editor.runTo(hosted(RENDER, "", RENDER_256), RENDER, "store", "@(3)");
    editor.request("cldb/host");
    failing.set("host");
    assertRunsToTheEnd();
    assertTold(editor.output(), "sending an event");
  }

  private void logAtWorkItem9() {
    editor.setBreakpoints(RENDER, at(RENDER, "store", "condition", "@(9)", "logMessage", "nine"));
    failing.set("nine\n");
  }

  private void assertRunsToTheEnd() {
    assertEquals(0, editor.finish());
    assertContains(editor.output(), RENDER_SUM);
  }

  private static void assertTold(String message, String doing) throws IOException {
    Matcher told =
        Pattern.compile("internal error while " + doing + ";.* in (.*\\.log)").matcher(message);
    assertTrue(told.find(), message);
    assertFalse(message.contains("\tat "), message);

    Path log = Path.of(told.group(1));
    assertContains(Files.readString(log), doing, BUG, "\tat ");
    Files.delete(log);
  }

  private Debugger buggyDebugger(Consumer<DebugEvent> events) {
    var real =
        new DebugSession(
            event -> {
              if (event instanceof DebugEvent.Output output) {
                failAt(output.text());
              }
              events.accept(event);
            });
    return (Debugger)
        Proxy.newProxyInstance(
            Debugger.class.getClassLoader(),
            new Class<?>[] {Debugger.class},
            (_, method, arguments) -> {
              failAt(method.getName());
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  private void failAt(String place) {
    if (failing.get().equals(place)) {
      failing.set("");
      throw new IllegalStateException(BUG);
    }
  }
}
