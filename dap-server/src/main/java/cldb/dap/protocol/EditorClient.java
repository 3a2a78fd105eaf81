package cldb.dap.protocol;

import cldb.debugger.DebugException;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.debug.messages.DebugNotificationMessage;
import org.eclipse.lsp4j.jsonrpc.debug.messages.DebugRequestMessage;
import org.eclipse.lsp4j.jsonrpc.debug.messages.DebugResponseMessage;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** The editor: what it can do, and the way to send it messages from any thread. */
public final class EditorClient {
  private record Question(String command, CompletableFuture<@Nullable Void> answer) {}

  private final StreamMessageConsumer out;
  private final Runnable onGone;
  private volatile InitializeRequestArguments abilities = new InitializeRequestArguments();
  private final Map<String, Question> questions = new ConcurrentHashMap<>();
  private int sequence;
  private boolean gone;

  EditorClient(OutputStream out, MessageJsonHandler json, Runnable onGone) {
    this.onGone = onGone;
    this.out = new StreamMessageConsumer(new BufferedOutputStream(out), json);
  }

  /** What the editor said in {@code initialize}. */
  public InitializeRequestArguments abilities() {
    return abilities;
  }

  public void setAbilities(InitializeRequestArguments abilities) {
    this.abilities = abilities;
  }

  boolean showsProgress() {
    return Boolean.TRUE.equals(abilities.getSupportsProgressReporting());
  }

  /** Sends an event at once. The body is anything that Gson can write. */
  public synchronized void event(String name, @Nullable Object body) {
    var event = new DebugNotificationMessage();
    event.setId(++sequence);
    event.setMethod(name);
    event.setParams(body);
    send(event);
  }

  /** Sends a request at once. The result fails, with the editor's reason, if the request does. */
  public synchronized CompletionStage<?> ask(String command, Object arguments) {
    var request = new DebugRequestMessage();
    request.setId(++sequence);
    request.setMethod(command);
    request.setParams(arguments);
    var question = new Question(command, new CompletableFuture<>());
    questions.put(request.getId(), question);
    send(request);
    return question.answer();
  }

  void answered(ResponseMessage response) {
    Question question = questions.remove(String.valueOf(response.getId()));
    if (question == null) {
      return;
    }
    if (response.getError() == null) {
      question.answer().complete(null);
    } else {
      String reason = Objects.requireNonNullElse(response.getError().getMessage(), "no reason");
      question
          .answer()
          .completeExceptionally(
              new DebugException("the editor refused " + question.command() + ": " + reason));
    }
  }

  /** Sends text, with its own line ends, under one of the protocol's categories of output. */
  public void print(String category, String text) {
    event("output", Map.of("category", category, "output", text));
  }

  synchronized void succeed(RequestMessage request, @Nullable Object body) {
    DebugResponseMessage response = responseTo(request);
    response.setResult(body);
    send(response);
  }

  synchronized void fail(RequestMessage request, String message, boolean isAnnounced) {
    DebugResponseMessage response = responseTo(request);
    // Helix shows only the body.
    var error = new HashMap<String, Object>(Map.of("id", 1, "format", message));
    if (isAnnounced) {
      error.put("showUser", false);
    }
    var body = Map.of("error", error);
    response.setError(new ResponseError(ResponseErrorCode.RequestFailed, message, body));
    send(response);
  }

  private DebugResponseMessage responseTo(RequestMessage request) {
    var response = new DebugResponseMessage();
    response.setResponseId(++sequence);
    response.setRawId(request.getRawId());
    response.setMethod(Objects.requireNonNullElse(request.getMethod(), ""));
    return response;
  }

  private void send(Message message) {
    if (gone) {
      return;
    }
    try {
      out.consume(message);
    } catch (JsonRpcException e) {
      // The editor closed its end. A child of its may keep the other pipe open for ever.
      gone = true;
      onGone.run();
    }
  }
}
