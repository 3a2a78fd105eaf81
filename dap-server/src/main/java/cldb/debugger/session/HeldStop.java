package cldb.debugger.session;

import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.DebugThread;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.Way;
import cldb.debugger.motion.MotionEnd;
import cldb.platform.stack.HostStack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A stop that holds a thread of the target until it is given a motion, or is abandoned. */
abstract sealed class HeldStop implements Stop permits KernelStop, HostStop {
  /** How the motion that led here has ended. */
  final MotionEnd end;

  private final Workspace workspace;
  private final Map<Integer, List<CallFrame>> frames = new HashMap<>();
  private final Map<Integer, List<CallFrame>> stacks = new HashMap<>();
  private final CompletableFuture<Optional<Motion>> departure = new CompletableFuture<>();
  private HostStack caller = HostStack.NONE;
  private boolean over;

  HeldStop(Workspace workspace, MotionEnd end) {
    this.end = end;
    this.workspace = workspace;
  }

  /** Throws if the motion makes no sense from here. */
  abstract void check(Motion motion);

  abstract List<CallFrame> framesOf(DebugThread thread);

  @Override
  public final Reason reason() {
    return end.reason();
  }

  @Override
  public final Optional<String> note() {
    return Optional.ofNullable(end.note());
  }

  @Override
  public final boolean hasStayed() {
    return end.stayed();
  }

  @Override
  public final Optional<Way> way() {
    return Optional.ofNullable(end.way());
  }

  @Override
  public final List<Integer> breakpoints() {
    return end.breakpoints();
  }

  @Override
  public final List<CallFrame> frames(int threadId) {
    return held(
        () -> frames.computeIfAbsent(threadId, id -> framesOf(workspace.threads().byId(id))));
  }

  @Override
  public final List<CallFrame> stack(int threadId) {
    return held(() -> stacks.computeIfAbsent(threadId, this::withHostsFrames));
  }

  /** Names the stack of a stop in the host. One in a kernel has that of its launch. */
  final synchronized void setCaller(HostStack stack) {
    caller = stack;
  }

  final synchronized HostStack caller() {
    return caller;
  }

  private List<CallFrame> withHostsFrames(int threadId) {
    var stack = new ArrayList<>(frames(threadId));
    boolean isHost = workspace.threads().byId(threadId).workItem() == null;
    if (this instanceof KernelStop) {
      var enqueuer = HostCallFrame.allOf(workspace.threads().launchStacks().of(launch().number()));
      if (!isHost && !enqueuer.isEmpty()) {
        stack.addAll(frames(ThreadList.HOST.id()));
      }
      stack.addAll(enqueuer);
    } else if (isHost) {
      stack.addAll(HostCallFrame.allOf(caller));
    }
    return stack;
  }

  /** Runs an action while the target cannot move on. */
  final synchronized <T> T held(Supplier<T> action) {
    if (over) {
      throw new DebugException("the program is no longer stopped there");
    }
    return action.get();
  }

  final synchronized boolean isOver() {
    return over;
  }

  final void leave(Motion motion) {
    check(motion);
    depart(Optional.of(motion));
  }

  /** Lets the held thread go with no motion, because its target is ending. */
  final void abandon() {
    depart(Optional.empty());
  }

  /** Announces the stop, and waits. Empty when it was abandoned. */
  final Optional<Motion> await() {
    synchronized (this) {
      if (!over) {
        workspace.breakpoints().removeTemporary(breakpoints());
        workspace.events().accept(new DebugEvent.Stopped(this));
      }
    }
    return departure.join();
  }

  private synchronized void depart(Optional<Motion> motion) {
    if (!over) {
      over = true;
      workspace.events().accept(new DebugEvent.Resumed());
      departure.complete(motion);
    }
  }
}
