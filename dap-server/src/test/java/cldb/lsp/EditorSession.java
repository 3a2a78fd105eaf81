package cldb.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.frontend.source.SourceFile;
import cldb.lsp.text.Positions;
import cldb.platform.sources.HostBuilds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.DiagnosticsTagSupport;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An editor, joined to a server by pipes. In the texts of a test, {@code §} is the cursor. */
abstract class EditorSession {
  private static final String CURSOR = "§";
  private static final int PATIENCE_SECONDS = 60;

  @TempDir Path scratch;
  Path folder;
  HostBuilds hostBuilds;
  LanguageServer server;
  TextDocumentService requests;
  TextDocumentIdentifier document;
  Position cursor = new Position(0, 0);

  private final Map<Path, String> texts = new HashMap<>();
  private final Map<Path, BlockingQueue<List<Diagnostic>>> published = new ConcurrentHashMap<>();
  private final List<String> complaints = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Future<Boolean> served;

  /** Only what the server sends. */
  interface Client {
    @JsonNotification("textDocument/publishDiagnostics")
    void publish(PublishDiagnosticsParams params);

    @JsonNotification("window/showMessage")
    void show(MessageParams params);
  }

  @BeforeEach
  void start() throws IOException {
    folder = Files.createDirectory(scratch.resolve("my kérnels+"));
    hostBuilds = new HostBuilds(scratch.resolve("state"));
    Pipe toServer = Pipe.open();
    Pipe toClient = Pipe.open();
    served =
        threads.submit(
            () ->
                new LspServer(hostBuilds)
                    .serve(
                        Channels.newInputStream(toServer.source()),
                        Channels.newOutputStream(toClient.sink())));
    Client client =
        new Client() {
          @Override
          public void publish(PublishDiagnosticsParams params) {
            queueOf(Path.of(URI.create(params.getUri()))).add(params.getDiagnostics());
          }

          @Override
          public void show(MessageParams params) {
            complaints.add(params.getMessage());
          }
        };
    Launcher<LanguageServer> launcher =
        new Launcher.Builder<LanguageServer>()
            .setLocalService(client)
            .setRemoteInterface(LanguageServer.class)
            .setInput(Channels.newInputStream(toClient.source()))
            .setOutput(Channels.newOutputStream(toServer.sink()))
            .setExecutorService(threads)
            .create();
    var _ = launcher.startListening();
    server = launcher.getRemoteProxy();
    requests = server.getTextDocumentService();
    var diagnostics = new PublishDiagnosticsCapabilities();
    diagnostics.setTagSupport(new DiagnosticsTagSupport(List.of(DiagnosticTag.Unnecessary)));
    var text = new TextDocumentClientCapabilities();
    text.setPublishDiagnostics(diagnostics);
    var params = new InitializeParams();
    params.setCapabilities(new ClientCapabilities(null, text, null));
    params.setWorkspaceFolders(List.of(new WorkspaceFolder(folder.toUri().toString(), "")));
    await(server.initialize(params));
  }

  @AfterEach
  void stop() {
    await(server.shutdown());
    server.exit();
    assertThat(await(served)).isTrue();
    threads.shutdownNow();
    assertThat(complaints).isEmpty();
  }

  static <T> T await(Future<T> answer) {
    try {
      return answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw (RuntimeException) e.getCause();
    } catch (InterruptedException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  /** Writes a file, and tells the server so. */
  void save(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var created = new FileEvent(folder.resolve(name).toUri().toString(), FileChangeType.Created);
    server
        .getWorkspaceService()
        .didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of(created)));
  }

  /** Gives a document this text, opening it if need be, and makes it the one in hand. */
  void type(String name, String marked) {
    String text = marked.replace(CURSOR, "");
    String uri = folder.resolve(name).toUri().toString();
    document = new TextDocumentIdentifier(uri);
    cursor = Positions.position(SourceFile.of("", text), Math.max(0, marked.indexOf(CURSOR)));
    if (texts.put(folder.resolve(name), text) == null) {
      String language =
          name.matches(".*\\.[ch]") ? "c" : name.endsWith(".json") ? "jsonc" : "opencl";
      requests.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, language, 1, text)));
    } else {
      requests.didChange(
          new DidChangeTextDocumentParams(
              new VersionedTextDocumentIdentifier(uri, 2),
              List.of(new TextDocumentContentChangeEvent(text))));
    }
  }

  /** The next diagnostics that are published for a file, each as its text and its message. */
  List<String> problems(String name) {
    return await(threads.submit(() -> queueOf(folder.resolve(name)).take())).stream()
        .map(it -> textAt(folder.resolve(name), it.getRange()) + ": " + it.getMessage().getLeft())
        .toList();
  }

  List<CompletionItem> completions() {
    return await(requests.completion(new CompletionParams(document, cursor))).getRight().getItems();
  }

  List<String> offered(String name, String marked) {
    type(name, marked);
    return completions().stream().map(CompletionItem::getLabel).toList();
  }

  /** The text in hand after the quick fix on the cursor's line. */
  String fixed() {
    var params =
        new CodeActionParams(document, new Range(cursor, cursor), new CodeActionContext(List.of()));
    return applied(await(requests.codeAction(params)).getFirst().getRight().getEdit())
        .values()
        .iterator()
        .next();
  }

  /** The new text of each file that an edit changes, by its name. */
  Map<String, String> applied(WorkspaceEdit edit) {
    Map<String, String> results = new HashMap<>();
    edit.getChanges()
        .forEach(
            (uri, edits) -> {
              Path file = Path.of(URI.create(uri));
              SourceFile before = textOf(file);
              StringBuilder text = new StringBuilder(before.text());
              for (TextEdit each : edits.reversed()) {
                text.replace(
                    Positions.offset(before, each.getRange().getStart()),
                    Positions.offset(before, each.getRange().getEnd()),
                    each.getNewText());
              }
              results.put(folder.relativize(file).toString(), text.toString());
            });
    return results;
  }

  /** {@code name:line:column}, counted from 1. */
  String place(Location location) {
    Position start = location.getRange().getStart();
    return folder.relativize(Path.of(URI.create(location.getUri())))
        + ":"
        + (start.getLine() + 1)
        + ":"
        + (start.getCharacter() + 1);
  }

  private String textAt(Path file, Range range) {
    SourceFile text = textOf(file);
    return text.text()
        .substring(
            Positions.offset(text, range.getStart()), Positions.offset(text, range.getEnd()));
  }

  private SourceFile textOf(Path file) {
    try {
      return texts.containsKey(file) ? SourceFile.of("", texts.get(file)) : SourceFile.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private BlockingQueue<List<Diagnostic>> queueOf(Path file) {
    return published.computeIfAbsent(file, _ -> new LinkedBlockingQueue<>());
  }
}
