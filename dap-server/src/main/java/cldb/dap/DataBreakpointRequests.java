package cldb.dap;

import static java.util.Objects.requireNonNullElse;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.DataPlace;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Value;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.debug.DataBreakpoint;
import org.eclipse.lsp4j.debug.DataBreakpointAccessType;
import org.eclipse.lsp4j.debug.DataBreakpointInfoArguments;
import org.eclipse.lsp4j.debug.DataBreakpointInfoResponse;
import org.eclipse.lsp4j.debug.SetDataBreakpointsArguments;

/** Breakpoints on reads and writes. */
final class DataBreakpointRequests implements Extension {
  private final Debugger debugger;
  private final EditorPlaces places;
  private final References references;

  DataBreakpointRequests(Debugger debugger, EditorPlaces places, References references) {
    this.debugger = debugger;
    this.places = places;
    this.references = references;
  }

  @Override
  public void register(Router router) {
    router.on("dataBreakpointInfo", DataBreakpointInfoArguments.class, (given, _) -> info(given));
    router.on("setDataBreakpoints", SetDataBreakpointsArguments.class, (given, _) -> set(given));
  }

  private DataBreakpointInfoResponse info(DataBreakpointInfoArguments given) {
    var info = new DataBreakpointInfoResponse();
    try {
      DataPlace place = find(given);
      info.setDataId(place.id());
      info.setDescription(place.description());
      info.setAccessTypes(DataBreakpointAccessType.values());
    } catch (DebugException e) {
      // The protocol wants a success with no id, and the reason as the description.
      info.setDescription(e.getMessage());
    }
    return info;
  }

  private DataPlace find(DataBreakpointInfoArguments given) {
    String name = Router.required(given.getName(), "name");
    if (Boolean.TRUE.equals(given.getAsAddress())) {
      return debugger
          .stop()
          .launch()
          .place(MemoryRequests.address(name), requireNonNullElse(given.getBytes(), 1));
    }
    int parent = requireNonNullElse(given.getVariablesReference(), 0);
    Value value =
        parent > 0
            ? references.child(parent, name)
            : references.frame(given.getFrameId()).evaluate(name);
    if (given.getBytes() != null && value.address().isPresent()) {
      return debugger.stop().launch().place(value.address().getAsLong(), given.getBytes());
    }
    return value
        .placeToWatch()
        .orElseThrow(() -> new DebugException("'" + name + "' is not stored anywhere"));
  }

  private Object set(SetDataBreakpointsArguments given) {
    List<BreakpointRequest> wanted =
        BreakpointRequests.listOf(given.getBreakpoints()).stream().map(this::request).toList();
    return Map.of(
        "breakpoints",
        debugger.breakpoints().replace(BreakpointRequest.Data.class::isInstance, wanted).stream()
            .map(places::toEditor)
            .toList());
  }

  private BreakpointRequest request(DataBreakpoint point) {
    var access = requireNonNullElse(point.getAccessType(), DataBreakpointAccessType.WRITE);
    return new BreakpointRequest(
        new BreakpointRequest.Data(
            debugger.breakpoints().place(Router.required(point.getDataId(), "dataId")),
            access != DataBreakpointAccessType.WRITE,
            access != DataBreakpointAccessType.READ),
        requireNonNullElse(point.getCondition(), ""),
        requireNonNullElse(point.getHitCondition(), ""),
        "",
        BreakpointRequest.Mode.ANY_WORK_ITEM);
  }
}
