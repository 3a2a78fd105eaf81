package cldb.engine.replay;

import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Instrumentation;
import cldb.engine.exec.Interpreter;
import cldb.engine.exec.Sandbox;
import cldb.engine.exec.WorkItem;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.Allocation;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A work-item and the memory that it sees, at one moment. It dies when the execution moves. */
public final class WorkItemView {
  private final Player player;
  private final int localIndex;
  private final long group;
  private final long born;

  WorkItemView(Player player, int localIndex) {
    this.player = player;
    this.localIndex = localIndex;
    this.group = player.position.group();
    this.born = player.moves;
  }

  public WorkItemId id() {
    return player.launch.range().workItem(group, localIndex);
  }

  /** The linear id of its work-group. */
  public long group() {
    return group;
  }

  /** Its place in its group's order. */
  public int localIndex() {
    return localIndex;
  }

  /** A moment just before its first step, from which a forward search sees all its events. */
  public Moment beginning() {
    return Moment.afterSteps(group, state().startedAt());
  }

  /** The number of its frames. */
  public int depth() {
    return stack().size();
  }

  /** The innermost first. */
  public List<Frame> frames() {
    List<Frame> frames = new ArrayList<>();
    for (int pc : stack()) {
      frames.add(new Frame(player, this, pc));
    }
    return frames;
  }

  /** The pc of the call that its frame of this depth is in, unless that is its innermost. */
  int callAt(int depth) {
    List<Integer> stack = stack();
    return depth < stack.size() ? stack.get(stack.size() - depth) : Interpreter.NO_CALL;
  }

  /** Leaves out functions that have no statements, which only the engine knows. */
  private List<Integer> stack() {
    WorkItem item = state();
    boolean showsLastStep =
        player.position.showsLastStep() && item == player.interpreted.currentItem();
    List<Integer> stack =
        player.interpreted.code().stack(item, item.pc() - (showsLastStep ? 1 : 0));
    stack.removeIf(pc -> player.interpreted.code().statement(pc) == null);
    return stack;
  }

  WorkItem state() {
    requireAlive();
    return Objects.requireNonNull(player.interpreted.liveItem(localIndex));
  }

  private void requireAlive() {
    if (born != player.moves) {
      throw new IllegalStateException("the execution has moved since this view was made");
    }
  }

  Sandbox sandbox() {
    requireAlive();
    return standIn(player, localIndex);
  }

  private static Sandbox standIn(Player player, int localIndex) {
    Sandbox sandbox = player.evaluator().sandbox;
    sandbox.standIn(player.interpreted, localIndex);
    return sandbox;
  }

  public long query(Geometry geometry, int dimension) {
    return sandbox().query(geometry, dimension);
  }

  public @Nullable Allocation allocation(long pointer) {
    return player.launch.memory().at(pointer);
  }

  /** Reads bytes that lie inside one allocation. */
  public byte[] read(long pointer, long size) throws EvaluationException {
    try {
      return sandbox().bytesAt(pointer, size);
    } catch (Sandbox.Failure failure) {
      throw new EvaluationException(String.valueOf(failure.getMessage()));
    }
  }

  public boolean holds(long pointer, MemorySegment bytes) throws EvaluationException {
    try {
      return sandbox().holds(pointer, bytes);
    } catch (Sandbox.Failure failure) {
      throw new EvaluationException(String.valueOf(failure.getMessage()));
    }
  }

  /** An edit: it is part of the history from this moment on. */
  public void write(long pointer, byte[] bytes) throws EvaluationException {
    try {
      sandbox().addressForEdit(pointer, bytes.length);
    } catch (Sandbox.Failure failure) {
      throw new EvaluationException(String.valueOf(failure.getMessage()));
    }
    byte[] kept = bytes.clone();
    player.edit(
        new Watchpoint.OnMemory(pointer, kept.length, id(), false, true),
        replaying -> {
          Sandbox sandbox = standIn(replaying, localIndex);
          sandbox.setBytesAt(pointer, kept);
          Instrumentation.Shadow shadow = replaying.launch.shadow();
          if (shadow != null) {
            shadow.assigned(sandbox, pointer, kept.length);
          }
        });
  }

  /** Where these bytes came from, if they are uninitialized and the launch checks for that. */
  public @Nullable String uninitialized(long pointer, long size) {
    Instrumentation.Shadow shadow = player.launch.shadow();
    return shadow == null ? null : shadow.uninitialized(sandbox(), pointer, size);
  }
}
