package cldb.dap;

import static java.util.Objects.requireNonNullElse;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.Breakpoint;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.Breakpoints;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.engine.fault.Check;
import cldb.platform.report.AllChecks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.BreakpointEventArgumentsReason;
import org.eclipse.lsp4j.debug.BreakpointLocation;
import org.eclipse.lsp4j.debug.BreakpointLocationsArguments;
import org.eclipse.lsp4j.debug.FunctionBreakpoint;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.jspecify.annotations.Nullable;

/** Line, function and exception breakpoints. */
final class BreakpointRequests implements Extension {
  private final Breakpoints breakpoints;
  private final EditorClient client;
  private final EditorPlaces places;

  BreakpointRequests(Debugger debugger, EditorClient client, EditorPlaces places) {
    this.breakpoints = debugger.breakpoints();
    this.client = client;
    this.places = places;
  }

  @Override
  public void register(Router router) {
    router.on("setBreakpoints", SetBreakpointsArguments.class, (given, _) -> setLines(given));
    router.on(
        "setFunctionBreakpoints",
        SetFunctionBreakpointsArguments.class,
        (given, _) -> setFunctions(given));
    router.onCommand(
        "setExceptionBreakpoints",
        SetExceptionBreakpointsArguments.class,
        given -> breakpoints.checkChoice().setFilters(checks(listOf(given.getFilters()))));
    router.on(
        "breakpointLocations", BreakpointLocationsArguments.class, (given, _) -> locations(given));
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (event instanceof DebugEvent.BreakpointChanged(Breakpoint changed)) {
      var body = new BreakpointEventArguments();
      body.setReason(BreakpointEventArgumentsReason.CHANGED);
      body.setBreakpoint(places.toEditor(changed));
      client.event("breakpoint", body);
    }
  }

  /** The entries of an array that may be missing. */
  static <T> List<T> listOf(T @Nullable [] given) {
    return given == null
        ? List.of()
        : Arrays.stream(given).map(entry -> Router.required(entry, "entry")).toList();
  }

  /** An editor remembers filters across versions, so one that is unknown is passed over. */
  private static Set<Check> checks(List<String> filters) {
    return filters.stream().flatMap(id -> AllChecks.byId(id).stream()).collect(Collectors.toSet());
  }

  private Object setLines(SetBreakpointsArguments given) {
    Source source = places.fromEditor(given.getSource());
    return replace(
        where -> where instanceof BreakpointRequest.Line line && line.source().equals(source),
        listOf(given.getBreakpoints()).stream().map(point -> request(source, point)).toList());
  }

  private BreakpointRequest request(Source source, SourceBreakpoint point) {
    int column = point.getColumn() == null ? 0 : places.columnFromEditor(point.getColumn());
    return new BreakpointRequest(
        new BreakpointRequest.Line(source, places.lineFromEditor(point.getLine()), column),
        requireNonNullElse(point.getCondition(), ""),
        requireNonNullElse(point.getHitCondition(), ""),
        requireNonNullElse(point.getLogMessage(), ""),
        AdapterAbilities.mode(point.getMode()));
  }

  private Object setFunctions(SetFunctionBreakpointsArguments given) {
    return replace(
        BreakpointRequest.Function.class::isInstance,
        listOf(given.getBreakpoints()).stream().map(BreakpointRequests::request).toList());
  }

  private static BreakpointRequest request(FunctionBreakpoint point) {
    return new BreakpointRequest(
        new BreakpointRequest.Function(Router.required(point.getName(), "name")),
        requireNonNullElse(point.getCondition(), ""),
        requireNonNullElse(point.getHitCondition(), ""),
        "",
        BreakpointRequest.Mode.ANY_WORK_ITEM);
  }

  private Object replace(Predicate<BreakpointRequest.Where> group, List<BreakpointRequest> wanted) {
    return Map.of(
        "breakpoints", breakpoints.replace(group, wanted).stream().map(places::toEditor).toList());
  }

  private Object locations(BreakpointLocationsArguments given) {
    int first = places.lineFromEditor(given.getLine());
    int last = places.lineFromEditor(requireNonNullElse(given.getEndLine(), given.getLine()));
    var locations = new ArrayList<BreakpointLocation>();
    for (Position at : breakpoints.locations(places.fromEditor(given.getSource()), first, last)) {
      var location = new BreakpointLocation();
      location.setLine(places.lineToEditor(at.line()));
      location.setColumn(places.columnToEditor(at.column()));
      locations.add(location);
    }
    return Map.of("breakpoints", locations);
  }
}
