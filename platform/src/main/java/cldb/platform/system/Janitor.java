package cldb.platform.system;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A shell that removes folders if this process dies without doing so. It waits for the end of its
 * input, in a session of its own, where a signal to cldb's whole group does not reach it.
 */
final class Janitor {
  private static final String SCRIPT = "read -r _; exec rm -rf -- \"$@\"";

  private final Process shell;

  private Janitor(Process shell) {
    this.shell = shell;
  }

  /** Empty where no shell can be started; the next session then removes the folder. */
  static Optional<Janitor> watch(List<Path> folders) {
    var command = new ArrayList<>(List.of("setsid", "/bin/sh", "-c", SCRIPT, "cldb-janitor"));
    folders.forEach(folder -> command.add(folder.toString()));
    try {
      return Optional.of(
          new Janitor(
              new ProcessBuilder(command)
                  .redirectOutput(Redirect.DISCARD)
                  .redirectError(Redirect.DISCARD)
                  .start()));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** Ends the shell, which then removes nothing. */
  void dismiss() {
    try {
      shell.destroyForcibly().waitFor();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
