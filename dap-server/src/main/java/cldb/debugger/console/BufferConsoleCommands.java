package cldb.debugger.console;

import cldb.debugger.BufferContents;
import cldb.debugger.DebugException;
import cldb.debugger.buffers.BufferChanges;
import cldb.debugger.buffers.BufferNames;
import cldb.debugger.buffers.ElementSearch;
import cldb.debugger.buffers.Statistics;
import cldb.platform.data.NpyWriter;
import cldb.platform.files.AtomicFile;
import cldb.platform.files.FileErrors;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands that take a whole buffer. */
final class BufferConsoleCommands {
  private static final Pattern EXPRESSION_AND_FILE =
      Pattern.compile("(.*?\\S)\\s+(?:\"([^\"]+)\"|([^\\s\"]+))");

  private BufferConsoleCommands() {}

  static String stats(Console.Call call) {
    BufferContents buffer = names(call).buffer(call.argument());
    return Statistics.of(call.argument(), buffer.elements(), call.task());
  }

  static String find(Console.Call call) {
    return ElementSearch.run(call.argument(), names(call), call.task());
  }

  static String changed(Console.Call call) {
    return BufferChanges.list(call.debugger().stop(), call.debugger().copies(), call.argument());
  }

  static String save(Console.Call call) {
    Matcher parts = EXPRESSION_AND_FILE.matcher(call.argument());
    if (!parts.matches()) {
      throw new DebugException("usage: :save EXPR FILE");
    }
    String name = parts.group(parts.group(2) == null ? 3 : 2);
    if (!name.toLowerCase(Locale.ROOT).endsWith(".npy")) {
      throw new DebugException("the file's name must end in .npy, and '" + name + "' does not");
    }
    BufferContents buffer = names(call).buffer(parts.group(1));
    try {
      Path file = Path.of(name).toAbsolutePath();
      Optional<String> refusal = call.debugger().inputs().writes(file, "a saved buffer");
      if (refusal.isPresent()) {
        throw new DebugException(refusal.get());
      }
      AtomicFile.write(file, out -> NpyWriter.write(buffer.elements(), buffer.shape(), out));
      return "saved %d elements of %s to %s"
          .formatted(buffer.elements().count(), buffer.elements().type(), file);
    } catch (InvalidPathException e) {
      throw new DebugException("'" + name + "' is not a path", e);
    } catch (IOException e) {
      throw new DebugException("cannot write " + name + ": " + FileErrors.reason(e), e);
    }
  }

  private static BufferNames names(Console.Call call) {
    return new BufferNames(
        call.debugger().currentStop().isPresent() ? call.frame() : null, call.debugger().buffers());
  }
}
