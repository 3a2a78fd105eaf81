package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Motion;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.breakpoint.Binder;
import cldb.debugger.breakpoint.ChosenWorkItem;
import cldb.debugger.motion.MotionEnd;
import cldb.debugger.motion.Timeline;
import cldb.debugger.program.DebugProgram;
import cldb.debugger.value.DataPlaces;
import cldb.debugger.value.FrameCursor;
import cldb.debugger.value.KernelFrame;
import cldb.debugger.value.StoppedAccess;
import cldb.debugger.value.StoppedMemory;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.NdRange;
import cldb.engine.replay.Execution;
import cldb.engine.replay.WorkItemView;
import cldb.platform.report.Suppression;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A stop of one work-item. */
final class KernelStop extends HeldStop implements StoppedAccess {
  private final DebuggedLaunch owner;
  private final Timeline timeline;
  private final WorkItemId workItem;
  private final DebugThread thread;
  private int edits;

  KernelStop(Workspace workspace, DebuggedLaunch owner, Timeline timeline, MotionEnd end) {
    super(workspace, end);
    this.owner = owner;
    this.timeline = timeline;
    this.workItem = timeline.look(execution -> execution.workItem().id());
    DebugThread focused = workspace.threads().focus(workItem);
    String launch = (owner.isPast() ? ", past launch " : ", launch ") + owner.launch().number();
    this.thread =
        owner.hasHistory()
            ? new DebugThread(focused.id(), focused.name() + launch, workItem, focused.pinned())
            : focused;
  }

  @Override
  public boolean isPast() {
    return owner.isPast();
  }

  @Override
  public Optional<Fault> fault() {
    return Optional.ofNullable(end.fault())
        .map(
            fault ->
                new Fault(
                    fault.kind(),
                    CommandWords.join(FaultMessages.atStop(fault, program()), owner.caveat()),
                    Suppression.at(fault.kind(), fault.span().place()),
                    FaultMessages.finding(fault, program())));
  }

  @Override
  public DebugThread thread() {
    return thread;
  }

  @Override
  public StoppedLaunch launch() {
    return new LaunchInspector(this, owner, new StoppedMemory(this, workItem));
  }

  @Override
  public DebugProgram program() {
    return timeline.program();
  }

  @Override
  public DataPlaces places() {
    return timeline.places();
  }

  @Override
  public <T> T look(Look<Execution, T> look) {
    return held(
        () -> {
          if (owner.isCancelled()) {
            throw new DebugException("the program is no longer stopped there");
          }
          return timeline.look(look);
        });
  }

  @Override
  public void requireEditable() {
    if (owner.isPast()) {
      throw new DebugException(RunPosition.READ_ONLY);
    }
  }

  @Override
  public void edited() {
    look(
        execution -> {
          timeline.edited();
          return ++edits;
        });
  }

  int edits() {
    return held(() -> edits);
  }

  /** Whether this launch can touch a place. */
  boolean has(WatchedPlace place) {
    return place.in(owner.launch(), false, true).isPresent();
  }

  @Override
  void check(Motion motion) {
    if (motion instanceof Motion.ToLaunch(long number)
        && number != owner.launch().number()
        && !owner.hasHistory()) {
      throw new DebugException("this run has no launch but this one to go to");
    }
    if (motion instanceof Motion.Focus(WorkItemId target)
        && !owner.launch().range().contains(target)) {
      throw new DebugException(ChosenWorkItem.outside(target, owner.launch()));
    }
    if (motion instanceof Motion.Advance advance) {
      Binder.probeAt(program(), advance.place(), workItem);
    }
    if (motion.equals(Motion.Simple.OTHER_ACCESS)
        && (end.fault() == null || end.fault().related() == null)) {
      throw new DebugException(
          "this stop is not at a data race or an uninitialized value, so it has no other place");
    }
  }

  @Override
  List<CallFrame> framesOf(DebugThread of) {
    WorkItemId item = of.workItem();
    if (item == null) {
      return List.of(new LabelFrame("clEnqueueNDRangeKernel"));
    }
    return look(
        execution -> {
          boolean isStopped = item.equals(workItem);
          Optional<WorkItemView> view =
              isStopped ? Optional.of(execution.workItem()) : execution.peer(item);
          if (view.isEmpty()) {
            return List.of(new LabelFrame(whereabouts(item)));
          }
          return IntStream.range(0, view.get().frames().size())
              .<CallFrame>mapToObj(
                  index ->
                      new KernelFrame(
                          new FrameCursor(this, item, index),
                          isStopped && index == 0 ? end.returned() : null))
              .toList();
        });
  }

  private String whereabouts(WorkItemId item) {
    NdRange range = owner.launch().range();
    if (!range.contains(item)) {
      return "(not in this launch)";
    }
    long groupsAhead = range.groupOf(item) - range.groupOf(workItem);
    boolean earlier =
        groupsAhead < 0
            || (groupsAhead == 0 && range.localIndexOf(item) < range.localIndexOf(workItem));
    return earlier ? "(finished; step to go back to it)" : "(not started; step to go to it)";
  }
}
