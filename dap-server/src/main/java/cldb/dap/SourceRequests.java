package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.Source;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.lsp4j.debug.LoadedSourceEventArguments;
import org.eclipse.lsp4j.debug.LoadedSourceEventArgumentsReason;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.SourceResponse;

/** The sources of the programs that were built, and the text of those that no file holds. */
final class SourceRequests implements Extension {
  private final Debugger debugger;
  private final EditorClient client;
  private final EditorPlaces places;
  private final References references;

  SourceRequests(
      Debugger debugger, EditorClient client, EditorPlaces places, References references) {
    this.debugger = debugger;
    this.client = client;
    this.places = places;
    this.references = references;
  }

  @Override
  public void register(Router router) {
    router.on("source", SourceArguments.class, (given, _) -> text(given));
    router.on(
        "loadedSources",
        Router.NoArguments.class,
        (_, _) -> Map.of("sources", debugger.sources().stream().map(places::toEditor).toList()));
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (event instanceof DebugEvent.SourceLoaded(Source source)) {
      var body = new LoadedSourceEventArguments();
      body.setReason(LoadedSourceEventArgumentsReason.NEW);
      body.setSource(places.toEditor(source));
      client.event("loadedSource", body);
    }
  }

  private SourceResponse text(SourceArguments given) {
    Integer inSource = given.getSource() == null ? null : given.getSource().getSourceReference();
    int reference = Objects.requireNonNullElse(inSource, given.getSourceReference());
    var response = new SourceResponse();
    Optional<String> account = references.account(reference);
    response.setContent(account.orElseGet(() -> places.embedded(reference).text()));
    response.setMimeType(account.isPresent() ? "text/plain" : "text/x-opencl-src");
    return response;
  }
}
