package cldb.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.dap.DapServer;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * An adapter that is stopped in a kernel outlasts any messages, and answers the next. A line of an
 * input is a request's name and arguments, or a whole message. An input that begins with a header
 * is sent as it is, and may end the session.
 */
final class DapTarget implements FuzzTarget {
  /** What might start a program, write a file, or read one outside the run's folder. */
  private static final Pattern REACHES_OUT =
      Pattern.compile("launch|attach|restart|capture|:save|(?<!cldb)/|\\\\[^\"n]");

  private static final int LAST_REQUEST = 987_654_321;

  /** What the adapter has sent. */
  private static final class Replies extends ByteArrayOutputStream {
    private boolean ended;

    @Override
    public synchronized void flush() {
      notifyAll();
    }

    @Override
    public synchronized void close() {
      ended = true;
      notifyAll();
    }

    synchronized boolean await(String text) throws InterruptedException {
      while (!ended && !toString(ISO_8859_1).contains(text)) {
        wait();
      }
      return toString(ISO_8859_1).contains(text);
    }
  }

  private final String source;
  private final String opening;

  DapTarget(Path folder) throws IOException {
    int line = StoppedKernel.writeSource(folder);
    source = new JsonPrimitive(folder.resolve("values.cl").toAbsolutePath().toString()).toString();
    JsonObject launch = JsonParser.parseString(StoppedKernel.LAUNCH).getAsJsonObject();
    launch.addProperty("cwd", folder.toAbsolutePath().toString());
    opening =
        """
        initialize {"adapterID":"cldb"}
        setBreakpoints {"source":{"path":FILE},"breakpoints":[{"line":%d}]}
        launch %s
        configurationDone {}
        """
            .formatted(line, launch);
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    return Examples.sessions("requests.txt");
  }

  @Override
  public List<String> words() throws IOException {
    var words = new ArrayList<>(Examples.lines("numbers.txt"));
    words.addAll(Examples.literals("dap-server/src/main/java/cldb/dap", "*.java"));
    words.addAll(List.of("null", "true", "[]", "{}", "[null]", "\"\""));
    return words;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    String text = new String(input, ISO_8859_1);
    if (REACHES_OUT.matcher(text).find()) {
      return false;
    }
    Pipe pipe = Pipe.open();
    var replies = new Replies();
    var served = new CompletableFuture<Void>();
    Thread.ofPlatform().daemon().start(() -> serve(pipe, replies, served));
    try (OutputStream requests = Channels.newOutputStream(pipe.sink())) {
      send(opening, UTF_8, requests);
      assertTrue(replies.await("\"event\":\"stopped\""), replies::toString);
      if (text.startsWith("Content-")) {
        requests.write(input);
        return true;
      }
      send(text, ISO_8859_1, requests);
      send(
          "{\"seq\":" + LAST_REQUEST + ",\"type\":\"request\",\"command\":\"threads\"}",
          UTF_8,
          requests);
      assertTrue(
          replies.await("\"request_seq\":" + LAST_REQUEST) || text.contains("disconnect"),
          replies::toString);
      return !replies.toString(ISO_8859_1).contains("\"success\":false");
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      served.join();
      pipe.source().close();
    }
  }

  private void send(String lines, Charset charset, OutputStream requests) throws IOException {
    var all = new ByteArrayOutputStream();
    int sequence = 0;
    for (String line : lines.replace("FILE", source).lines().toList()) {
      String[] words = (line + " ").split(" ", 2);
      String message =
          line.startsWith("{")
              ? line
              : "{\"seq\":%d,\"type\":\"request\",\"command\":\"%s\",\"arguments\":%s}"
                  .formatted(++sequence, words[0], words[1].isBlank() ? "{}" : words[1]);
      byte[] body = message.getBytes(charset);
      all.writeBytes(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
      all.writeBytes(body);
    }
    all.writeTo(requests);
  }

  private static void serve(Pipe pipe, Replies replies, CompletableFuture<Void> served) {
    // The adapter closes what it reads, and a later write must not fail for that.
    InputStream in =
        new FilterInputStream(Channels.newInputStream(pipe.source())) {
          @Override
          public void close() {}
        };
    try (replies;
        var server = new DapServer(in, _ -> replies)) {
      server.serve();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    } finally {
      served.complete(null);
    }
  }
}
