package cldb.dap.protocol;

import cldb.debugger.DebugException;
import cldb.debugger.Task;
import cldb.platform.report.Failures;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.jspecify.annotations.Nullable;

/** Knows the handler of each request, and answers for it, whatever it throws. */
public final class Router {
  /** Answers one request with a body, with null, or with a future of either. */
  @FunctionalInterface
  public interface Handler<A> {
    @Nullable Object handle(A arguments, Task task);
  }

  /** The arguments of a request that needs none. */
  public record NoArguments() {}

  private static final int LONGEST_CAUSE = 200;

  private final Map<String, Handler<JsonElement>> handlers = new HashMap<>();
  private final Map<String, String> backgroundTitles = new HashMap<>();
  private final Gson gson;
  private final EditorClient client;
  private final Executor worker;

  Router(Gson gson, EditorClient client, Executor worker) {
    this.gson = gson;
    this.client = client;
    this.worker = worker;
  }

  /** Handles a request. A {@link DebugException} from the handler is the failed response. */
  public <A> void on(String command, Class<A> type, Handler<A> handler) {
    handlers.put(command, (json, task) -> handler.handle(arguments(json, type), task));
  }

  /**
   * Handles a long request that a view sends by itself. The user's next step cancels it, and does
   * not wait.
   *
   * @param title what its progress bar says
   */
  public <A> void onBackground(String command, String title, Class<A> type, Handler<A> handler) {
    backgroundTitles.put(command, title);
    on(command, type, handler);
  }

  /** Handles a request whose response has no body. */
  public <A> void onCommand(String command, Class<A> type, Consumer<A> handler) {
    on(
        command,
        type,
        (arguments, task) -> {
          handler.accept(arguments);
          return null;
        });
  }

  /** Runs an action on the worker, after the response to the current request. */
  public void later(Runnable action) {
    worker.execute(action);
  }

  /** An argument that the protocol demands. */
  public static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw new DebugException("the request has no '" + name + "'");
    }
    return value;
  }

  /** An argument that is a path or a {@code file:} URI. */
  public static Path path(String text) {
    try {
      return text.startsWith("file:") ? Path.of(URI.create(text)) : Path.of(text);
    } catch (IllegalArgumentException e) {
      throw new DebugException("'" + text + "' is not a path: " + e.getMessage(), e);
    }
  }

  RequestTask newTask(RequestMessage request) {
    String title = backgroundTitles.get(request.getMethod());
    return new RequestTask(
        Integer.parseInt(request.getId()),
        title == null ? "Running a command" : title,
        title != null,
        client);
  }

  void answer(RequestMessage request, Task task) {
    try {
      Handler<JsonElement> handler = handlers.get(request.getMethod());
      if (handler == null) {
        throw new DebugException("cldb has no request '" + request.getMethod() + "'");
      }
      Object body = handler.handle(argumentsOf(request), task);
      if (body instanceof CompletableFuture<?> future) {
        var _ = future.whenComplete((result, failure) -> respond(request, result, failure));
      } else {
        respond(request, body, null);
      }
    } catch (RuntimeException | Error e) {
      respond(request, null, e);
    }
  }

  private void respond(RequestMessage request, @Nullable Object body, @Nullable Throwable failure) {
    if (failure == null) {
      client.succeed(request, body);
    } else {
      client.fail(
          request, describe(request.getMethod(), failure), failure instanceof AnnouncedFailure);
    }
  }

  /** Why a request has failed, for the user. */
  public static String describe(String command, Throwable failure) {
    return Failures.explain("answering the request " + command, failure);
  }

  /** The start of a JSON library's complaint, without the name of its class. */
  static String causeOf(Throwable complaint) {
    String line = String.valueOf(complaint.getMessage()).lines().findFirst().orElse("");
    return line.substring(0, Math.min(line.length(), LONGEST_CAUSE))
        .replaceFirst("^java[\\w.]+: ", "");
  }

  static JsonElement argumentsOf(RequestMessage request) {
    // Neovim may write an empty object as an empty list.
    return request.getParams() instanceof JsonElement json
            && !json.isJsonNull()
            && !json.equals(new JsonArray())
        ? json
        : new JsonObject();
  }

  private <A> A arguments(JsonElement json, Class<A> type) {
    try {
      return gson.fromJson(json, type);
    } catch (JsonParseException | NumberFormatException e) {
      throw new DebugException("the arguments are malformed: " + causeOf(e), e);
    }
  }
}
