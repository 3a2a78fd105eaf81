package cldb.lsp;

import cldb.lsp.kernel.InactiveCode;
import java.util.List;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What the server tells an editor that it can do. */
final class ServerAbilities {
  private static final List<String> WATCHED =
      List.of("**/*.{cl,ocl,opencl,h,clh,hpp,inc,inl}", "**/*.cldb.json", "**/launch.json");

  private ServerAbilities() {}

  /** An editor that cannot fade inactive code is offered tokens that colour it as a comment. */
  static ServerCapabilities of(boolean canFade) {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);

    ServerCapabilities all = new ServerCapabilities();
    all.setTextDocumentSync(sync);
    all.setWorkspace(new WorkspaceServerCapabilities(folders));
    all.setCompletionProvider(new CompletionOptions(true, List.of(".", ">", "#", "\"")));
    all.setSignatureHelpProvider(new SignatureHelpOptions(List.of("(", ","), List.of(")")));
    all.setHoverProvider(true);
    all.setDefinitionProvider(true);
    all.setDeclarationProvider(true);
    all.setReferencesProvider(true);
    all.setDocumentHighlightProvider(true);
    all.setRenameProvider(new RenameOptions(true));
    all.setDocumentSymbolProvider(true);
    all.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
    if (!canFade) {
      var legend = new SemanticTokensLegend(List.of(InactiveCode.TOKEN_TYPE), List.of());
      all.setSemanticTokensProvider(new SemanticTokensWithRegistrationOptions(legend, true));
    }
    return all;
  }

  static RegistrationParams fileWatchers() {
    var watchers =
        WATCHED.stream().map(glob -> new FileSystemWatcher(Either.forLeft(glob))).toList();
    return new RegistrationParams(
        List.of(
            new Registration(
                "files",
                "workspace/didChangeWatchedFiles",
                new DidChangeWatchedFilesRegistrationOptions(watchers))));
  }
}
