package cldb.dap.views;

import cldb.platform.stack.HostStack;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The host's line. It has a path only if an editor can open it. */
record HostLine(String place, @Nullable String path, int number) {
  static @Nullable HostLine of(HostStack stack) {
    return stack
        .line()
        .map(
            frame ->
                new HostLine(
                    frame.place(),
                    frame.path().filter(Files::isRegularFile).map(Path::toString).orElse(null),
                    frame.line()))
        .orElse(null);
  }
}
