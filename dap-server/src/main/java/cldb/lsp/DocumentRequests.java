package cldb.lsp;

import cldb.lsp.kernel.Completions;
import cldb.lsp.kernel.Definitions;
import cldb.lsp.kernel.Hovers;
import cldb.lsp.kernel.InactiveCode;
import cldb.lsp.kernel.Outline;
import cldb.lsp.kernel.ReferenceSearch;
import cldb.lsp.kernel.Renames;
import cldb.lsp.kernel.SignatureHints;
import cldb.lsp.launch.LaunchCompletions;
import cldb.lsp.project.Documents;
import cldb.lsp.project.Project;
import cldb.lsp.text.FileProblem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.CompletionTriggerKind;
import org.eclipse.lsp4j.DeclarationParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** The requests and notifications about one document. */
final class DocumentRequests implements TextDocumentService {
  /** Answers a question about one place in a file. */
  private interface Feature<T> {
    T at(Project project, Path file, Position position);
  }

  private final Project project;
  private final Worker worker;
  private final Publisher publisher;
  private volatile boolean snippets;
  private volatile boolean filesAreWatched;

  DocumentRequests(Project project, Worker worker, Publisher publisher) {
    this.project = project;
    this.worker = worker;
    this.publisher = publisher;
  }

  void useSnippets() {
    snippets = true;
  }

  /** Until then, the workspace is listed again at each save. */
  void relyOnFileWatchers() {
    filesAreWatched = true;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    worker.run(
        "opening a document",
        () -> {
          TextDocumentItem item = params.getTextDocument();
          project
              .documents()
              .open(item.getUri(), item.getLanguageId(), item.getVersion(), item.getText());
          project.chooseBuildsAnew();
          publisher.edited(Documents.pathOf(item.getUri()));
        });
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    worker.edit(
        "changing a document",
        () -> {
          VersionedTextDocumentIdentifier id = params.getTextDocument();
          int version = Objects.requireNonNullElse(id.getVersion(), 0);
          params
              .getContentChanges()
              .forEach(change -> project.documents().change(id.getUri(), version, change));
          project.edited(pathOf(id));
          publisher.edited(pathOf(id));
        });
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    worker.run(
        "closing a document",
        () -> {
          project.documents().close(params.getTextDocument().getUri());
          project.chooseBuildsAnew();
          publisher.edited(pathOf(params.getTextDocument()));
        });
  }

  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    if (filesAreWatched) {
      return;
    }
    worker.run(
        "saving a document",
        () -> {
          project.filesChanged();
          publisher.checkAll();
        });
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    boolean isTriggered =
        params.getContext() != null
            && params.getContext().getTriggerKind() == CompletionTriggerKind.TriggerCharacter;
    return worker.ask(
        "completing",
        () -> {
          Path file = pathOf(params.getTextDocument());
          return Either.forRight(
              Documents.isJson(file)
                  ? LaunchCompletions.at(project, file, params.getPosition(), snippets)
                  : Completions.at(project, file, params.getPosition(), isTriggered));
        });
  }

  @Override
  public CompletableFuture<CompletionItem> resolveCompletionItem(CompletionItem item) {
    return worker.ask("describing a completion", () -> Completions.resolve(item));
  }

  @Override
  public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
    return orNull("describing a name", params, Hovers::at);
  }

  @Override
  public CompletableFuture<@Nullable SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return orNull("describing a call", params, SignatureHints::at);
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return worker.ask("finding a definition", () -> Either.forLeft(at(params, Definitions::of)));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      declaration(DeclarationParams params) {
    return worker.ask(
        "finding a declaration", () -> Either.forLeft(at(params, Definitions::declarations)));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean all = params.getContext() == null || params.getContext().isIncludeDeclaration();
    return worker.ask(
        "finding references",
        () ->
            ReferenceSearch.to(
                project, pathOf(params.getTextDocument()), params.getPosition(), all));
  }

  @Override
  public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(
      DocumentHighlightParams params) {
    return worker.ask("marking a name", () -> at(params, ReferenceSearch::highlights));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return worker.ask("preparing to rename", () -> Either3.forFirst(at(params, Renames::prepare)));
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return worker.ask(
        "renaming",
        () ->
            Renames.rename(
                project,
                pathOf(params.getTextDocument()),
                params.getPosition(),
                params.getNewName()));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return worker.ask(
        "making an outline",
        () ->
            Outline.of(project, pathOf(params.getTextDocument())).stream()
                .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                .toList());
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return worker.ask(
        "finding inactive code",
        () -> InactiveCode.asTokens(project, pathOf(params.getTextDocument())));
  }

  @Override
  public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
    return worker.ask(
        "finding quick fixes",
        () -> {
          List<Either<Command, CodeAction>> actions = new ArrayList<>();
          for (FileProblem problem : publisher.problemsIn(pathOf(params.getTextDocument()))) {
            Range range = problem.diagnostic().getRange();
            if (problem.fix() != null
                && range.getStart().getLine() <= params.getRange().getEnd().getLine()
                && range.getEnd().getLine() >= params.getRange().getStart().getLine()) {
              CodeAction action = new CodeAction(problem.fix().title());
              action.setKind(CodeActionKind.QuickFix);
              action.setIsPreferred(true);
              action.setDiagnostics(List.of(problem.diagnostic()));
              action.setEdit(
                  new WorkspaceEdit(
                      Map.of(params.getTextDocument().getUri(), List.of(problem.fix().edit()))));
              actions.add(Either.forRight(action));
            }
          }
          return actions;
        });
  }

  private <T> CompletableFuture<@Nullable T> orNull(
      String doing, TextDocumentPositionParams params, Feature<Optional<T>> feature) {
    return worker.<@Nullable T>ask(doing, () -> at(params, feature).orElse(null));
  }

  private <T> T at(TextDocumentPositionParams params, Feature<T> feature) {
    return feature.at(
        project,
        pathOf(given(params, "params").getTextDocument()),
        given(params.getPosition(), "position"));
  }

  private static Path pathOf(TextDocumentIdentifier document) {
    return Documents.pathOf(given(given(document, "textDocument").getUri(), "uri"));
  }

  private static <T> T given(@Nullable T part, String name) {
    if (part == null) {
      throw new ResponseErrorException(
          new ResponseError(ResponseErrorCode.InvalidParams, "\"" + name + "\" is missing", null));
    }
    return part;
  }
}
