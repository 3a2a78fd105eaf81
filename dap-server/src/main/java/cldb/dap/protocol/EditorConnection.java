package cldb.dap.protocol;

import cldb.platform.report.InternalErrors;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.debug.CancelArguments;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.debug.json.DebugMessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;

/** One editor's connection: reads its requests and hands them to the worker. */
public final class EditorConnection {
  /** How long requests that came before the end of input may take to be answered. */
  private static final long DRAIN_SECONDS = 2;

  private static final Set<String> ENDINGS = Set.of("disconnect", "terminate");
  private static final Set<String> MOTIONS =
      Set.of("continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue");

  private final MessageJsonHandler json = new DebugMessageJsonHandler(Map.of());
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("dap-worker").daemon().factory());
  private final Set<RequestTask> unanswered = ConcurrentHashMap.newKeySet();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final InputStream in;
  private final EditorClient client;
  private final Router router;

  public EditorConnection(InputStream in, OutputStream out) {
    this.in = in;
    this.client = new EditorClient(out, json, ended::countDown);
    this.router = new Router(json.getGson(), client, this::onWorker);
  }

  public EditorClient client() {
    return client;
  }

  public Router router() {
    return router;
  }

  /** Serves requests until the input ends or {@link #end} is called. */
  public void serve() throws InterruptedException {
    Thread.ofPlatform().name("dap-reader").daemon().start(this::read);
    ended.await();
    unanswered.forEach(RequestTask::abandon);
    worker.shutdown();
    worker.awaitTermination(DRAIN_SECONDS, TimeUnit.SECONDS);
  }

  public void end() {
    ended.countDown();
  }

  /** Runs an action that no request waits for, so that a bug in it can only go to the console. */
  public void guarded(Runnable action) {
    try {
      action.run();
    } catch (RuntimeException | Error e) {
      complain(InternalErrors.describe("sending an event", e));
    }
  }

  private void read() {
    try (var reader = new MessageReader(in, json, this::complain)) {
      reader.listen(this::receive);
    } catch (JsonRpcException e) {
      complain("the connection to the editor broke: " + e.getMessage());
    } finally {
      end();
    }
  }

  private void receive(Message message) {
    if (message instanceof ResponseMessage response) {
      client.answered(response);
    }
    if (!(message instanceof RequestMessage request)) {
      return;
    }
    String command = String.valueOf(request.getMethod());
    // These cannot wait for the worker, which may be busy with the very request they end.
    if (ENDINGS.contains(command)) {
      unanswered.forEach(RequestTask::abandon);
    } else if (command.equals("restart") || command.equals("pause")) {
      // A pause, and a restart that fails, leave the run at its stop.
      unanswered.forEach(RequestTask::cancel);
    } else if (MOTIONS.contains(command)) {
      unanswered.stream().filter(RequestTask::isInBackground).forEach(RequestTask::cancel);
    } else if (command.equals("cancel")) {
      cancel(Router.argumentsOf(request));
    }
    RequestTask task = router.newTask(request);
    unanswered.add(task);
    onWorker(
        () -> {
          router.answer(request, task);
          task.finish();
          unanswered.remove(task);
        });
  }

  private void cancel(JsonElement arguments) {
    CancelArguments which;
    try {
      which = json.getGson().fromJson(arguments, CancelArguments.class);
    } catch (JsonParseException | NumberFormatException e) {
      return; // the worker refuses the request, as it does any with malformed arguments
    }

    for (RequestTask task : unanswered) {
      if (Objects.equals(which.getRequestId(), task.requestId())
          || task.progressId().equals(which.getProgressId())) {
        task.cancel();
      }
    }
  }

  private void onWorker(Runnable action) {
    try {
      worker.execute(() -> guarded(action));
    } catch (RejectedExecutionException e) {
      // The session is over, and nobody is left to hear of it.
    }
  }

  private void complain(String text) {
    client.print("console", "cldb: " + text + "\n");
  }
}
