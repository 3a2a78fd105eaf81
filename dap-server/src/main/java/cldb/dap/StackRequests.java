package cldb.dap;

import static java.util.Objects.requireNonNullElse;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Debugger;
import cldb.debugger.Position;
import cldb.debugger.Stop;
import cldb.debugger.VariableGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.debug.ExceptionBreakMode;
import org.eclipse.lsp4j.debug.ExceptionInfoResponse;
import org.eclipse.lsp4j.debug.ScopePresentationHint;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackFramePresentationHint;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;

/** Threads, their frames and scopes, and the fault that stopped one. */
final class StackRequests implements Extension {
  private final Debugger debugger;
  private final EditorPlaces places;
  private final References references;

  StackRequests(Debugger debugger, EditorPlaces places, References references) {
    this.debugger = debugger;
    this.places = places;
    this.references = references;
  }

  @Override
  public void register(Router router) {
    router.on("threads", Router.NoArguments.class, (_, _) -> threads());
    router.on("stackTrace", StackTraceArguments.class, (given, _) -> stackTrace(given));
    router.on("scopes", ScopesArguments.class, (given, _) -> scopes(given));
    router.on("exceptionInfo", Router.NoArguments.class, (_, _) -> exceptionInfo());
  }

  private Object threads() {
    var threads = new ArrayList<org.eclipse.lsp4j.debug.Thread>();
    for (DebugThread thread : debugger.threads()) {
      var shown = new org.eclipse.lsp4j.debug.Thread();
      shown.setId(thread.id());
      shown.setName(thread.name());
      threads.add(shown);
    }
    return Map.of("threads", threads);
  }

  private StackTraceResponse stackTrace(StackTraceArguments given) {
    int start = Math.max(0, requireNonNullElse(given.getStartFrame(), 0));
    int levels = requireNonNullElse(given.getLevels(), 0);
    var response = new StackTraceResponse();
    List<CallFrame> frames = debugger.stop().frames(given.getThreadId());
    // An editor asks for the top frame first, which need not wait for the host's debug info.
    if (levels <= 0 || (long) start + levels > frames.size() || debugger.host().isEmpty()) {
      frames = debugger.stop().stack(given.getThreadId());
      response.setTotalFrames(frames.size());
    }
    response.setStackFrames(
        frames.stream()
            .skip(start)
            .limit(levels > 0 ? levels : frames.size())
            .map(this::describe)
            .toArray(StackFrame[]::new));
    return response;
  }

  private StackFrame describe(CallFrame frame) {
    var shown = new StackFrame();
    shown.setId(references.numberOf(frame));
    shown.setName(frame.name());
    Position position = frame.position().orElse(null);
    if (position != null) {
      locate(shown, places.toEditor(position.source()), position.line(), position.column());
    } else if (frame.account().isPresent()) {
      var account = new org.eclipse.lsp4j.debug.Source();
      account.setName(frame.name());
      account.setSourceReference(references.numberOfAccount(frame));
      locate(shown, account, 1, 1);
    }
    if (shown.getSource() == null || frame.isLibraryCode()) {
      shown.setPresentationHint(StackFramePresentationHint.SUBTLE);
    }
    return shown;
  }

  private void locate(
      StackFrame frame, org.eclipse.lsp4j.debug.Source source, int line, int column) {
    frame.setSource(source);
    frame.setLine(places.lineToEditor(line));
    frame.setColumn(places.columnToEditor(column));
  }

  private Object scopes(ScopesArguments given) {
    var scopes = new ArrayList<org.eclipse.lsp4j.debug.Scope>();
    for (VariableGroup scope : references.frame(given.getFrameId()).scopes()) {
      var shown = new org.eclipse.lsp4j.debug.Scope();
      shown.setName(scope.kind().title());
      shown.setVariablesReference(references.numberOf(scope));
      shown.setNamedVariables(scope.variables().size());
      shown.setPresentationHint(
          switch (scope.kind()) {
            case LOCALS -> ScopePresentationHint.LOCALS;
            case ARGUMENTS -> ScopePresentationHint.ARGUMENTS;
            case WORK_ITEM, LOCAL_MEMORY, CONSTANTS -> null;
          });
      scopes.add(shown);
    }
    return Map.of("scopes", scopes);
  }

  private ExceptionInfoResponse exceptionInfo() {
    Stop.Fault fault =
        debugger.stop().fault().orElseThrow(() -> new DebugException("this stop is not a fault"));
    var response = new ExceptionInfoResponse();
    response.setExceptionId(fault.kind().id());
    response.setDescription(fault.message());
    response.setBreakMode(ExceptionBreakMode.ALWAYS);
    return response;
  }
}
