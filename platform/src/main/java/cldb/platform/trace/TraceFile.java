package cldb.platform.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.platform.files.FileErrors;
import cldb.platform.stack.HostFrame;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes calls as JSON Lines. A full disk ends the file, and does not disturb the host. */
final class TraceFile {
  private static final int FORMAT_VERSION = 1;

  /** Whoever follows the file, or finds it after a kill, is at most this far behind. */
  private static final long FLUSH_INTERVAL_MS = 200;

  private final Path path;
  private final Writer out;
  private final boolean isNew;
  private boolean hasBegun;
  private boolean closed;
  private @Nullable IOException failure;

  TraceFile(Path path) throws IOException {
    this.path = path;
    this.isNew = Files.notExists(path, LinkOption.NOFOLLOW_LINKS);
    this.out =
        new BufferedWriter(
            new OutputStreamWriter(
                Files.newOutputStream(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                UTF_8));
    Thread.ofPlatform().name("cldb-trace").daemon().start(this::keepFlushing);
  }

  /** Empties an older file, which is kept until a host has started. */
  synchronized void begin() {
    try {
      if (!hasBegun && Files.isRegularFile(path)) {
        Files.write(path, new byte[0]);
      }
    } catch (IOException e) {
      failure = e;
    }
    hasBegun = true;
  }

  synchronized void add(TracedCall call) {
    try {
      if (!closed && failure == null) {
        out.write(line(call));
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  synchronized Optional<String> close() {
    closed = true;
    try {
      out.close();
      if (isNew && !hasBegun) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      failure = e;
    }
    return Optional.ofNullable(failure)
        .map(e -> "the trace in " + path + " is cut short: " + FileErrors.reason(e));
  }

  private synchronized void keepFlushing() {
    try {
      while (!closed) {
        out.flush();
        wait(FLUSH_INTERVAL_MS);
      }
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static String line(TracedCall call) throws IOException {
    StringWriter line = new StringWriter();
    JsonWriter json = new JsonWriter(line);
    json.beginObject().name("version").value(FORMAT_VERSION).name("number").value(call.number());
    json.name("process").value(call.process()).name("thread").value(call.thread());
    json.name("call").value(call.call()).name("args").beginObject();
    for (int i = 0; i < call.values().size(); i++) {
      write(json.name(call.parameters().get(i)), call.values().get(i));
    }
    json.endObject().name("result").value(call.result());
    if (call.returned() != null) {
      json.name("returned").value(call.returned());
    }
    Optional<HostFrame> frame = call.stack().line();
    if (frame.isPresent()) {
      write(json.name("host"), frame.get());
    }
    json.name("durationNs").value(call.durationNs()).endObject();
    return line + "\n";
  }

  private static void write(JsonWriter json, HostFrame frame) throws IOException {
    json.beginObject().name("function").value(frame.function());
    if (frame.hasLine()) {
      json.name("file").value(frame.file()).name("line").value(frame.line());
    }
    if (!frame.library().isEmpty()) {
      json.name("library").value(frame.library());
    }
    json.endObject();
  }

  private static void write(JsonWriter json, Object value) throws IOException {
    switch (value) {
      case Long number -> json.value(number.longValue());
      case List<?> list -> {
        json.beginArray();
        for (Object element : list) {
          write(json, element);
        }
        json.endArray();
      }
      default -> json.value(value.toString());
    }
  }
}
