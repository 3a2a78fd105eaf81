package cldb.dap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** A DAP server on a pair of pipes, and the messages that have come from it. */
public class Wire implements AutoCloseable {
  private static final long PATIENCE_SECONDS = Long.getLong("cldb.patience", 60);
  private static final Json END = Json.of();

  private final OutputStream toServer;
  private final Thread server;
  private final BlockingQueue<Json> inbox = new LinkedBlockingQueue<>(10_000);
  private final List<Json> unread = new ArrayList<>();
  private final StringBuilder output = new StringBuilder();
  private volatile boolean closing;
  private int sequence;

  Wire(Function<Consumer<DebugEvent>, Debugger> debuggers) {
    try {
      Pipe requests = Pipe.open();
      Pipe replies = Pipe.open();
      toServer = Channels.newOutputStream(requests.sink());
      server = Thread.ofPlatform().daemon().start(() -> serve(requests, replies, debuggers));
      Thread.ofPlatform().daemon().start(() -> read(Channels.newInputStream(replies.source())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Talks to {@code cldb dap}. */
  Wire(Process adapter) {
    toServer = adapter.getOutputStream();
    server = Thread.ofPlatform().daemon().start(() -> adapter.onExit().join());
    Thread.ofPlatform().daemon().start(() -> read(adapter.getInputStream()));
  }

  /** All output of the messages taken so far. */
  public String output() {
    return output.toString();
  }

  /** All output, once there is some. It may have come before an earlier answer. */
  String firstOutput() {
    while (output.isEmpty()) {
      event("output");
    }
    return output();
  }

  public int send(String command, Json arguments) {
    sendText(
        Json.of("seq", ++sequence, "type", "request", "command", command, "arguments", arguments)
            .toString());
    return sequence;
  }

  void sendText(String body) {
    sendRaw("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
  }

  void sendRaw(String text) {
    try {
      toServer.write(text.getBytes(UTF_8));
      toServer.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Json reply(int request) {
    return take(message -> message.text("request_seq").equals("" + request));
  }

  /** The body of a response that must be a success. */
  public Json request(String command, Object... arguments) {
    Json reply = reply(send(command, Json.of(arguments)));
    assertTrue(reply.flag("success"), () -> command + " failed: " + reply.text("message"));
    return reply.get("body");
  }

  /** The message of a response that must be a failure, and not cldb's own. */
  public String refusal(String command, Object... arguments) {
    Json reply = reply(send(command, Json.of(arguments)));
    assertFalse(reply.flag("success"), () -> command + " succeeded: " + reply);
    assertFalse(reply.text("message").contains("internal error"), reply::toString);
    return reply.text("message");
  }

  public Json event(String... names) {
    return take(message -> List.of(names).contains(message.text("event")));
  }

  /** A request from the server. */
  Json question(String command) {
    return take(
        message ->
            message.text("type").equals("request") && message.text("command").equals(command));
  }

  void answer(Json question, Object... members) {
    sendText(
        Json.of(
                "seq",
                ++sequence,
                "type",
                "response",
                "request_seq",
                question.number("seq"),
                "command",
                question.text("command"))
            .with(members)
            .toString());
  }

  /** Hears each message once, in order. */
  void received(Json message) {}

  private Json take(Predicate<Json> wanted) {
    for (int i = 0; ; i++) {
      while (i == unread.size()) {
        Json message = next();
        received(message);
        if (message.text("event").equals("output")) {
          output.append(message.get("body").text("output"));
          if (wanted.test(message)) {
            return message;
          }
        } else {
          unread.add(message);
        }
      }
      if (wanted.test(unread.get(i))) {
        return unread.remove(i);
      }
    }
  }

  private Json next() {
    try {
      Json message = inbox.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      assertTrue(
          message != null && message != END, () -> "the adapter fell silent\n" + output + unread);
      return message;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Goes away as a crashed editor does, and expects the server to end. */
  @Override
  public void close() throws IOException, InterruptedException {
    closing = true;
    inbox.clear();
    toServer.close();
    assertTrue(server.join(Duration.ofSeconds(PATIENCE_SECONDS)), "the server did not end");
  }

  private static void serve(
      Pipe requests, Pipe replies, Function<Consumer<DebugEvent>, Debugger> debuggers) {
    try (OutputStream out = Channels.newOutputStream(replies.sink());
        var dap = new DapServer(Channels.newInputStream(requests.source()), _ -> out, debuggers)) {
      dap.serve();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private void read(InputStream pipe) {
    try (var in = new BufferedInputStream(pipe)) {
      var header = new StringBuilder();
      for (int c = in.read(); c >= 0; c = in.read()) {
        if (header.append((char) c).toString().endsWith("\r\n\r\n")) {
          byte[] body = in.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
          header.setLength(0);
          if (!closing) {
            inbox.put(new Json(JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject()));
          }
        }
      }
      inbox.put(END);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
