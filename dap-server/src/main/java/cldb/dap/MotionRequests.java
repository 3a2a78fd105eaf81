package cldb.dap;

import cldb.dap.protocol.EditorClient;
import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.engine.fault.WorkItemId;
import java.util.ArrayList;
import java.util.Map;
import java.util.Objects;
import org.eclipse.lsp4j.debug.CancelArguments;
import org.eclipse.lsp4j.debug.StepInTarget;
import org.eclipse.lsp4j.debug.StepInTargetsArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.jspecify.annotations.Nullable;

/** Continuing, stepping and pausing, and the events that tell of them. */
final class MotionRequests implements Extension {
  private final Debugger debugger;
  private final EditorClient client;
  private final References references;
  private final OutputEvents output;

  /** The editor takes the response to a step for this event, but a console command needs it. */
  private boolean editorKnowsItRuns;

  private int stoppedThread;

  MotionRequests(
      Debugger debugger, EditorClient client, References references, OutputEvents output) {
    this.debugger = debugger;
    this.client = client;
    this.references = references;
    this.output = output;
  }

  private record StepArguments(@Nullable Integer threadId, @Nullable Integer targetId) {}

  @Override
  public void register(Router router) {
    router.on(
        "continue",
        Router.NoArguments.class,
        (_, _) -> {
          resume(Motion.Simple.CONTINUE);
          return Map.of("allThreadsContinued", true);
        });
    router.onCommand(
        "reverseContinue", Router.NoArguments.class, _ -> resume(Motion.Simple.REVERSE_CONTINUE));
    router.onCommand("next", StepArguments.class, given -> step(given, Motion.Simple.STEP_OVER));
    router.onCommand("stepOut", StepArguments.class, given -> step(given, Motion.Simple.STEP_OUT));
    router.onCommand(
        "stepBack", StepArguments.class, given -> step(given, Motion.Simple.STEP_BACK));
    router.onCommand("stepIn", StepArguments.class, given -> step(given, stepIn(given.targetId())));
    router.on("stepInTargets", StepInTargetsArguments.class, (given, _) -> targets(given));
    router.onCommand("pause", Router.NoArguments.class, _ -> debugger.pause());
    router.onCommand("cancel", CancelArguments.class, this::cancel);
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (event instanceof DebugEvent.Stopped(Stop stop)) {
      stop.note().ifPresent(note -> client.print("console", note + "\n"));
      stoppedThread = stop.thread().id();
      client.event("stopped", describe(stop));
      keepBuffers(stop);
    } else if (event instanceof DebugEvent.Resumed) {
      if (!editorKnowsItRuns) {
        client.event("continued", Map.of("threadId", stoppedThread, "allThreadsContinued", true));
      }
      editorKnowsItRuns = false;
    }
  }

  private void keepBuffers(Stop stop) {
    try {
      debugger.copies().keepSmallBuffers(stop);
    } catch (DebugException _) {
      // The target has ended meanwhile, so no later stop will ask what has changed.
    }
  }

  /** The connection has cancelled a request already. To cancel a launch's progress is to pause. */
  private void cancel(CancelArguments given) {
    if (output.isOfRunningLaunch(given.getProgressId())) {
      debugger.pause();
    }
  }

  private void resume(Motion motion) {
    debugger.resume(motion);
    editorKnowsItRuns = true;
  }

  /** A step on another work-item's thread brings the focus there first. */
  private void step(StepArguments given, Motion step) {
    DebugThread stopped = debugger.stop().thread();
    Motion motion = step;
    for (DebugThread thread : debugger.threads()) {
      WorkItemId workItem = thread.workItem();
      if (Objects.equals(given.threadId(), thread.id())
          && thread.id() != stopped.id()
          && workItem != null) {
        motion = new Motion.Focus(workItem);
      }
    }
    resume(motion);
  }

  private Motion stepIn(@Nullable Integer targetId) {
    return targetId == null
        ? Motion.Simple.STEP_IN
        : references.get(targetId, Motion.StepInto.class, "step-in target");
  }

  private Object targets(StepInTargetsArguments given) {
    var targets = new ArrayList<StepInTarget>();
    for (String callee : references.frame(given.getFrameId()).callees()) {
      var target = new StepInTarget();
      target.setId(references.numberOf(new Motion.StepInto(callee)));
      target.setLabel(callee);
      targets.add(target);
    }
    return Map.of("targets", targets);
  }

  private static StoppedEventArguments describe(Stop stop) {
    var body = new StoppedEventArguments();
    body.setReason(
        switch (stop.reason()) {
          case ENTRY -> StoppedEventArgumentsReason.ENTRY;
          case BREAKPOINT -> StoppedEventArgumentsReason.BREAKPOINT;
          case FUNCTION_BREAKPOINT -> StoppedEventArgumentsReason.FUNCTION_BREAKPOINT;
          case DATA_BREAKPOINT -> StoppedEventArgumentsReason.DATA_BREAKPOINT;
          case STEP -> StoppedEventArgumentsReason.STEP;
          case PAUSE -> StoppedEventArgumentsReason.PAUSE;
          case FAULT -> StoppedEventArgumentsReason.EXCEPTION;
          case JUMP -> StoppedEventArgumentsReason.GOTO;
        });
    body.setThreadId(stop.thread().id());
    body.setAllThreadsStopped(true);
    stop.note().ifPresent(body::setDescription);
    stop.fault().ifPresent(fault -> body.setText(fault.message()));
    if (!stop.breakpoints().isEmpty()) {
      body.setHitBreakpointIds(stop.breakpoints().toArray(Integer[]::new));
    }
    return body;
  }
}
