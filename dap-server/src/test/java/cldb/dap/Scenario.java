package cldb.dap;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with an editor of its own, and a folder. It must leave nothing behind. */
public abstract class Scenario {
  protected Editor editor;
  @TempDir protected Path scratch;

  @BeforeEach
  void connect() {
    editor = new Editor();
  }

  @AfterEach
  void disconnect() throws Exception {
    editor.close();
    assertFalse(editor.output().contains("internal error"), editor::output);
    Leftovers.assertNone();
  }

  /** Starts again with a new editor. */
  void reconnect(Object... abilities) throws Exception {
    disconnect();
    editor = new Editor(abilities);
  }

  Path write(String name, String text) throws IOException {
    Path file = scratch.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text, StandardCharsets.ISO_8859_1);
  }

  protected static void assertContains(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "no '" + part + "' in:\n" + text);
    }
  }
}
