package cldb.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import cldb.dap.DapServer;
import cldb.platform.system.FolderSupport;
import cldb.platform.system.Listener;
import cldb.platform.system.OperatingSystem;
import cldb.platform.system.PrivateFolder;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The editor of {@link Training}: it stops on a condition, steps, and looks at what it finds. */
final class TrainingEditor {
  private static final int STEPS = 20;

  private final Gson gson = new Gson();
  private final OutputStream requests;
  private final DataInputStream answers;
  private int sequence;

  private TrainingEditor(ByteChannel requests, ByteChannel answers) {
    this.requests = Channels.newOutputStream(requests);
    this.answers = new DataInputStream(Channels.newInputStream(answers));
  }

  /** Java's own pipes would be TCP connections on Windows. */
  static void debug(Path source, Map<String, Object> configuration)
      throws IOException, InterruptedException {
    FolderSupport system = OperatingSystem.CURRENT.folders();
    try (PrivateFolder folder = PrivateFolder.fresh().create();
        Listener listener = system.listen(folder.address())) {
      ByteChannel requests = system.connect(folder.address());
      InputStream in = Channels.newInputStream(listener.accept());
      ByteChannel answers = system.connect(folder.address());
      OutputStream out = Channels.newOutputStream(listener.accept());
      Thread.ofPlatform()
          .daemon()
          .start(() -> new TrainingEditor(requests, answers).play(source, configuration));
      try (var server = new DapServer(in, _ -> out)) {
        server.serve();
      }
    }
  }

  /** However it ends, closing the requests ends the server. */
  private void play(Path source, Map<String, Object> configuration) {
    try (requests) {
      long line =
          Files.readAllLines(source).stream().takeWhile(text -> !text.contains("@stop")).count()
              + 1;
      ask("initialize", Map.of("adapterID", "cldb"));
      send("launch", configuration);
      ask(
          "setBreakpoints",
          Map.of(
              "source",
              Map.of("path", source.toString()),
              "breakpoints",
              List.of(Map.of("line", line, "condition", "@(4000) && *state > 0"))));
      ask("setExceptionBreakpoints", Map.of("filters", List.of("out-of-bounds")));
      send("configurationDone", Map.of());
      for (int i = 0; i < STEPS; i++) {
        Map<String, Object> thread = Map.of("threadId", await("event", "stopped").get("threadId"));
        look(thread);
        send(i % 2 == 0 ? "next" : "stepIn", thread);
      }
      await("event", "stopped");
      ask("disconnect", Map.of());
      System.out.println("cldb dap made " + STEPS + " steps");
    } catch (IOException e) {
      System.out.println("cldb dap failed: " + e.getMessage());
    }
  }

  private void look(Map<String, Object> thread) throws IOException {
    ask("threads", Map.of());
    ask("cldb/stop", Map.of());
    var frame =
        ask("stackTrace", thread).getAsJsonArray("stackFrames").get(0).getAsJsonObject().get("id");
    for (var scope : ask("scopes", Map.of("frameId", frame)).getAsJsonArray("scopes")) {
      ask("variables", scope);
    }
    ask("evaluate", Map.of("frameId", frame, "expression", "get_global_id(0) * 2 + 1"));
  }

  private JsonObject ask(String command, Object arguments) throws IOException {
    send(command, arguments);
    return await("command", command);
  }

  private void send(String command, Object arguments) throws IOException {
    String json =
        gson.toJson(
            Map.of(
                "seq", ++sequence, "type", "request", "command", command, "arguments", arguments));
    requests.write(
        ("Content-Length: " + json.getBytes(UTF_8).length + "\r\n\r\n" + json).getBytes(UTF_8));
  }

  private JsonObject await(String field, String value) throws IOException {
    while (true) {
      JsonObject message = receive();
      if (has(message, "success", "false") || has(message, "event", "terminated")) {
        throw new IOException("expected " + value + ", but got " + message);
      }
      if (has(message, field, value)) {
        return message.get("body") instanceof JsonObject body ? body : new JsonObject();
      }
    }
  }

  private JsonObject receive() throws IOException {
    var header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      header.append((char) answers.readByte());
    }
    byte[] json = answers.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    return JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
  }

  private static boolean has(JsonObject message, String field, String value) {
    return message.has(field) && message.get(field).getAsString().equals(value);
  }
}
