package cldb.lsp;

import cldb.lsp.project.Project;
import cldb.platform.report.Version;
import cldb.platform.sources.HostBuilds;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.DynamicRegistrationCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** Serves one editor over the Language Server Protocol. */
public final class LspServer implements LanguageServer {
  private static final Duration POLL = Duration.ofSeconds(1);

  /** Held, since a logger's level lasts only as long as the logger. */
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final Worker worker = new Worker(this::complain);
  private final Project project;
  private final Publisher publisher;
  private final DocumentRequests documents;
  private final WorkspaceRequests workspace;
  private volatile @Nullable LanguageClient client;
  private volatile boolean canWatchFiles;
  private volatile boolean isShutDown;

  /** {@code hostBuilds} tells the options that hosts have built with. */
  public LspServer(HostBuilds hostBuilds) {
    project = new Project(hostBuilds, worker::isUnwanted);
    publisher = new Publisher(project, worker, params -> client().publishDiagnostics(params));
    documents = new DocumentRequests(project, worker, publisher);
    workspace = new WorkspaceRequests(project, worker, publisher);
  }

  /** Returns when the editor has gone; false if it said {@code exit} without {@code shutdown}. */
  public boolean serve(InputStream in, OutputStream out) {
    // It would print a stack trace for each message that is malformed or not offered.
    LIBRARY_LOG.setLevel(Level.OFF);
    Launcher<LanguageClient> launcher =
        new LSPLauncher.Builder<LanguageClient>()
            .setLocalService(this)
            .setRemoteInterface(LanguageClient.class)
            .setInput(new BufferedInputStream(in))
            .setOutput(out)
            .setExecutorService(
                Executors.newSingleThreadExecutor(
                    Thread.ofPlatform().name("cldb-lsp-input").daemon().factory()))
            .setExceptionHandler(LspServer::errorFor)
            .create();
    client = launcher.getRemoteProxy();
    Future<Void> listening = launcher.startListening();
    Thread.ofVirtual().start(() -> endAfter(listening));
    try (worker) {
      return ended.join();
    }
  }

  @Override
  @SuppressWarnings("deprecation") // rootUri is all that some editors give
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    Optional<ClientCapabilities> abilities = Optional.ofNullable(params.getCapabilities());
    Optional<TextDocumentClientCapabilities> text =
        abilities.map(ClientCapabilities::getTextDocument);
    canWatchFiles =
        abilities
            .map(ClientCapabilities::getWorkspace)
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DynamicRegistrationCapabilities::getDynamicRegistration)
            .orElse(false);
    if (text.map(TextDocumentClientCapabilities::getCompletion)
        .map(CompletionCapabilities::getCompletionItem)
        .map(CompletionItemCapabilities::getSnippetSupport)
        .orElse(false)) {
      documents.useSnippets();
    }
    boolean canFade =
        text.map(TextDocumentClientCapabilities::getPublishDiagnostics)
            .map(PublishDiagnosticsCapabilities::getTagSupport)
            .isPresent();
    if (canFade) {
      worker.run("starting", publisher::fadeInactiveCode);
    }
    if (params.getWorkspaceFolders() != null) {
      workspace.open(params.getWorkspaceFolders());
    } else if (params.getRootUri() != null) {
      workspace.open(List.of(new WorkspaceFolder(params.getRootUri(), "")));
    }
    workspace.configure(params.getInitializationOptions());
    worker.run("looking for changes", this::poll);
    return CompletableFuture.completedFuture(
        new InitializeResult(
            ServerAbilities.of(canFade), new ServerInfo("cldb", Version.current())));
  }

  @Override
  public void initialized(InitializedParams params) {
    if (canWatchFiles) {
      var _ =
          client()
              .registerCapability(ServerAbilities.fileWatchers())
              .thenRun(documents::relyOnFileWatchers);
    }
  }

  @Override
  public CompletableFuture<@Nullable Object> shutdown() {
    isShutDown = true;
    return worker.<@Nullable Object>ask("ending", () -> null);
  }

  @Override
  public void exit() {
    worker.run("ending", () -> ended.complete(isShutDown));
  }

  @Override
  public void setTrace(SetTraceParams params) {}

  @Override
  public TextDocumentService getTextDocumentService() {
    return documents;
  }

  @Override
  public WorkspaceService getWorkspaceService() {
    return workspace;
  }

  private void poll() {
    var _ = worker.after(POLL, "looking for changes", this::poll);
    if (project.findOutsideChanges()) {
      publisher.checkAll();
    }
  }

  /** The requests that came before the end of the input are still answered. */
  private void endAfter(Future<Void> listening) {
    try {
      listening.get();
      worker.run("ending", () -> ended.complete(true));
    } catch (InterruptedException | ExecutionException | RejectedExecutionException _) {
      ended.complete(false);
    }
  }

  /** In place of the library's answer, which holds a stack trace. */
  private static ResponseError errorFor(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof ResponseErrorException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return switch (cause) {
      case ResponseErrorException known -> known.getResponseError();
      case UnsupportedOperationException _ ->
          new ResponseError(
              ResponseErrorCode.MethodNotFound, "cldb does not offer this request", null);
      default ->
          new ResponseError(
              ResponseErrorCode.InvalidParams, "this request lacks a part that it needs", null);
    };
  }

  private void complain(String message) {
    client().showMessage(new MessageParams(MessageType.Error, "cldb: " + message));
  }

  private LanguageClient client() {
    return Objects.requireNonNull(client);
  }
}
