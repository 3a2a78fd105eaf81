package cldb.dap;

import cldb.dap.protocol.AnnouncedFailure;
import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.EditorConnection;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.jspecify.annotations.Nullable;

/** Starts, restarts and ends the target. It starts when both launch and breakpoints have come. */
final class Lifecycle implements Extension {
  private static final String NOT_RESTARTED =
      "cldb did not start this host, so it cannot restart it. The host goes on as it was.\n";

  private final Debugger debugger;
  private final EditorConnection connection;
  private final EditorClient client;
  private @Nullable LaunchAttributes launch;
  private @Nullable CompletableFuture<@Nullable Void> unansweredLaunch;
  private boolean configured;
  private boolean running;

  /** Whether the editor itself shows why a run does not start. */
  private boolean wantsFailureEvents;

  /** Runs that a restart ended. Their exits are not the end of the session. */
  private int replacedRuns;

  Lifecycle(Debugger debugger, EditorConnection connection) {
    this.debugger = debugger;
    this.connection = connection;
    this.client = connection.client();
  }

  @Override
  public void register(Router router) {
    router.on("initialize", InitializeRequestArguments.class, (given, _) -> initialize(given));
    router.on(
        "launch",
        JsonObject.class,
        (json, _) -> launch(json, () -> LaunchAttributes.ofLaunch(json, client)));
    router.on(
        "attach",
        JsonObject.class,
        (json, _) -> launch(json, () -> LaunchAttributes.ofAttach(json)));
    router.onCommand("configurationDone", Router.NoArguments.class, _ -> configurationDone());
    router.onCommand("restart", JsonObject.class, this::restart);
    router.onCommand("terminate", Router.NoArguments.class, _ -> terminate());
    router.onCommand("disconnect", DisconnectArguments.class, this::disconnect);
  }

  /** Takes the end of a run that a restart has replaced, of which the editor must not hear. */
  boolean absorbs(DebugEvent event) {
    boolean isReplaced = event instanceof DebugEvent.Exited && replacedRuns > 0;
    if (isReplaced) {
      replacedRuns--;
    }
    return isReplaced;
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (!(event instanceof DebugEvent.Exited(int exitCode))) {
      return;
    }
    running = false;
    var exited = new ExitedEventArguments();
    exited.setExitCode(exitCode);
    client.event("exited", exited);
    client.event("terminated", Map.of());
  }

  private Capabilities initialize(InitializeRequestArguments abilities) {
    client.setAbilities(abilities);
    connection.router().later(() -> client.event("initialized", Map.of()));
    return AdapterAbilities.capabilities();
  }

  /** The answer is a future, because the breakpoints may be still to come. */
  @SuppressWarnings("FutureReturnValueIgnored") // the router answers with its outcome
  private Object launch(JsonObject json, Supplier<LaunchAttributes> arguments) {
    if (running || unansweredLaunch != null) {
      throw new DebugException("a program was launched already; use 'restart'");
    }
    wantsFailureEvents = new JsonPrimitive(true).equals(json.get("failureEvents"));
    try {
      launch = arguments.get();
    } catch (DebugException e) {
      throw failedLaunch(e);
    }
    var answer = new CompletableFuture<@Nullable Void>();
    unansweredLaunch = answer;
    connection.router().later(this::startIfReady);
    return answer;
  }

  private void configurationDone() {
    configured = true;
    connection.router().later(this::startIfReady);
  }

  private void startIfReady() {
    CompletableFuture<@Nullable Void> answer = unansweredLaunch;
    if (configured && answer != null) {
      unansweredLaunch = null;
      try {
        start();
        answer.complete(null);
      } catch (DebugException e) {
        answer.completeExceptionally(failedLaunch(e));
      } catch (RuntimeException | Error e) {
        answer.completeExceptionally(e);
      }
    }
  }

  private RuntimeException failedLaunch(DebugException failure) {
    if (!wantsFailureEvents) {
      return failure;
    }
    announce(String.valueOf(failure.getMessage()), false);
    return new AnnouncedFailure(failure);
  }

  private void announce(String failure, boolean keepsRun) {
    client.event("cldb/startFailed", Map.of("message", failure, "keepsRun", keepsRun));
  }

  /** If it fails, the old run either goes on, or has ended and with it the session. */
  private void restart(JsonObject json) {
    if (unansweredLaunch != null) {
      throw new DebugException("nothing was launched yet; 'configurationDone' must come first");
    }
    if (debugger.isAttached()) {
      client.print("important", NOT_RESTARTED);
      return;
    }
    try {
      replaceRun(json);
    } catch (RuntimeException | Error e) {
      // After a failed response, VS Code sends nothing more to a session that it still shows.
      if (!wantsFailureEvents) {
        throw e;
      }
      announce(Router.describe("restart", e), debugger.isRunning());
    }
  }

  private void replaceRun(JsonObject json) {
    if (json.get("arguments") instanceof JsonObject changed) {
      launch =
          changed.has("listen")
              ? LaunchAttributes.ofAttach(changed)
              : LaunchAttributes.ofLaunch(changed, client);
    }

    boolean replaces = running;
    start();
    if (replaces) {
      replacedRuns++;
    }
    if (wantsFailureEvents) {
      client.event("cldb/restarted", Map.of());
    }
  }

  private void start() {
    if (launch == null) {
      throw new DebugException("nothing was launched");
    }
    debugger.breakpoints().checkChoice().setSuppressions(launch.suppressions());
    debugger.start(launch.target(), launch.settings());
    running = true;
  }

  private void terminate() {
    if (running) {
      debugger.terminate();
    } else {
      connection.router().later(() -> client.event("terminated", Map.of()));
    }
  }

  private void disconnect(DisconnectArguments arguments) {
    if (Boolean.TRUE.equals(arguments.getTerminateDebuggee())) {
      debugger.terminate();
    }
    debugger.close();
    connection.router().later(connection::end);
  }
}
