package cldb.dap;

import cldb.debugger.BreakpointRequest;
import cldb.debugger.DebugException;
import cldb.engine.fault.Check;
import cldb.platform.report.AllChecks;
import java.util.Map;
import java.util.Objects;
import org.eclipse.lsp4j.debug.BreakpointMode;
import org.eclipse.lsp4j.debug.BreakpointModeApplicability;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.jspecify.annotations.Nullable;

/** What cldb tells an editor that it can do. */
final class AdapterAbilities {
  private static final Map<String, BreakpointRequest.Mode> MODES =
      Map.of(
          "any", BreakpointRequest.Mode.ANY_WORK_ITEM,
          "focused", BreakpointRequest.Mode.FOCUSED_WORK_ITEM,
          "once", BreakpointRequest.Mode.ONCE_PER_LAUNCH);

  private AdapterAbilities() {}

  static Capabilities capabilities() {
    var can = new Capabilities();
    can.setSupportsConfigurationDoneRequest(true);
    can.setSupportsRestartRequest(true);
    can.setSupportsTerminateRequest(true);
    can.setSupportTerminateDebuggee(true);
    can.setSupportsCancelRequest(true);
    can.setSupportsFunctionBreakpoints(true);
    can.setSupportsConditionalBreakpoints(true);
    can.setSupportsHitConditionalBreakpoints(true);
    can.setSupportsLogPoints(true);
    can.setSupportsBreakpointLocationsRequest(true);
    can.setSupportsDataBreakpoints(true);
    can.setSupportsDataBreakpointBytes(true);
    can.setSupportsExceptionInfoRequest(true);
    can.setSupportsStepBack(true);
    can.setSupportsStepInTargetsRequest(true);
    can.setSupportsEvaluateForHovers(true);
    can.setSupportsClipboardContext(true);
    can.setSupportsSetVariable(true);
    can.setSupportsSetExpression(true);
    can.setSupportsValueFormattingOptions(true);
    can.setSupportsReadMemoryRequest(true);
    can.setSupportsWriteMemoryRequest(true);
    can.setSupportsLoadedSourcesRequest(true);
    can.setSupportsCompletionsRequest(true);
    can.setCompletionTriggerCharacters(new String[] {".", ":", ">"});
    can.setExceptionBreakpointFilters(
        AllChecks.LIST.stream()
            .map(AdapterAbilities::filter)
            .toArray(ExceptionBreakpointsFilter[]::new));
    can.setBreakpointModes(
        new BreakpointMode[] {
          offer("any", "Any work-item"),
          offer("focused", "The focused work-item"),
          offer("once", "Once for each launch")
        });
    return can;
  }

  static BreakpointRequest.Mode mode(@Nullable String name) {
    BreakpointRequest.Mode mode = MODES.get(Objects.requireNonNullElse(name, "any"));
    if (mode == null) {
      throw new DebugException("'" + name + "' is not a breakpoint mode; use any, focused or once");
    }
    return mode;
  }

  private static BreakpointMode offer(String name, String label) {
    var mode = new BreakpointMode();
    mode.setMode(name);
    mode.setLabel(label);
    mode.setAppliesTo(new String[] {BreakpointModeApplicability.SOURCE});
    return mode;
  }

  private static ExceptionBreakpointsFilter filter(Check kind) {
    var filter = new ExceptionBreakpointsFilter();
    filter.setFilter(kind.id());
    filter.setLabel(kind.id());
    filter.setDescription(kind.description());
    filter.setDefault_(kind.isOnByDefault());
    return filter;
  }
}
