package cldb.engine.exec;

import cldb.engine.exec.Interpreter.Pause;
import cldb.engine.exec.WorkItem.State;
import cldb.engine.fault.Fault;
import cldb.engine.memory.RawMemory;
import cldb.engine.schedule.Rounds;
import cldb.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A work-group in the interpreter. Its work-items take turns in {@link Rounds}, each as far as its
 * next meeting. Between calls it always stands before a step of the current work-item, or has
 * finished.
 */
public final class InterpretedGroup extends GroupRunner {
  /** How many steps run between two looks at the halt flag. */
  public static final long SLICE = 1 << 16;

  private final LinkedCode code;
  private final Interpreter interpreter;
  private final boolean hasBarrier;

  /** By local linear id. With no barrier there is one, which each takes over in turn. */
  private final List<WorkItem> items = new ArrayList<>();

  private WorkItem item;
  private int current;
  private int turn;
  private int started;

  /** A group's whole state at one moment. */
  public static final class Snapshot {
    private final long group;
    private final long executed;
    private final int turn;
    private final int started;
    private final Rounds rounds;
    private final List<WorkItem> items;
    private final byte[] localBytes;
    private final byte[] privateBytes;

    private Snapshot(InterpretedGroup of) {
      group = of.group;
      executed = of.executed();
      turn = of.turn;
      started = of.started;
      rounds = of.rounds.copy();
      items = of.items.stream().map(WorkItem::copy).toList();
      localBytes = of.localMemory.copy();
      privateBytes = of.privateMemory.copy();
    }

    public long size() {
      long slots = (long) items.size() * items.getFirst().slots.length;
      return slots * Long.BYTES + localBytes.length + privateBytes.length;
    }
  }

  public InterpretedGroup(BoundLaunch launch, Monitor monitor) {
    super(launch, monitor);
    code = launch.kernel().linked();
    interpreter = new Interpreter(this, code);
    hasBarrier = launch.kernel().function().hasBarrier();
    item = new WorkItem(code.template.clone());
    items.add(item);
  }

  @Override
  public void run(long linearId) {
    begin(linearId);
    while (!isFinished()) {
      if (halt.isRaised()) {
        monitor.halting();
      }
      advance(SLICE);
    }
  }

  public void begin(long linearId) {
    beginGroup(linearId);
    interpreter.executed = 0;
    started = 0;
    for (WorkItem earlier : items) {
      earlier.state = State.NEW;
    }
    select(0);
  }

  /** Runs at most so many steps, and no further than the end of the current work-item's turn. */
  public Pause advance(long fuel) {
    if (item.state == State.AT_BARRIER) {
      if (turn == 0 && rounds.passesBarrier()) {
        checkThatAllCame();
      } else if (rounds.hangs(current)) {
        hangsInLockstep();
      }
      item.state = State.RUNNING;
      pass();
      return Pause.YIELDED;
    }
    Pause pause = interpreter.run(item, fuel);
    if (pause == Pause.PARKED) {
      nextTurn();
    }
    return pause;
  }

  /** Goes past a step that does nothing, such as a trapped statement. */
  public void pass() {
    item.pc++;
    interpreter.executed++;
  }

  public boolean standsAtLoopHead() {
    return item.state == State.RUNNING && code.isLoopHead(item.pc);
  }

  /** Takes note of steps that other code has run on the current work-item's slots. */
  public void skipTo(int pc, long steps) {
    item.pc = pc;
    interpreter.executed += steps;
  }

  private void nextTurn() {
    if (hasBarrier) {
      rounds.arrive(current, code.positionOf(item));
    }
    if (turn + 1 < rounds.turns()) {
      select(turn + 1);
    } else if (hasBarrier && rounds.next()) {
      select(0);
    } else {
      current = groupSize();
    }
  }

  private void select(int next) {
    turn = next;
    current = rounds.itemAt(turn);
    enterWorkItem(current);
    while (hasBarrier && current >= items.size()) {
      items.add(new WorkItem(code.template.clone()));
    }
    item = items.get(hasBarrier ? current : 0);
    if (rounds.number() == 0 && turn == started) {
      started++;
      item.start(code);
      item.startedAt = interpreter.executed;
      int[] parameters = code.root.parameters;
      for (int component = 0; component < parameters.length; component++) {
        item.slots[parameters[component]] = launch.parameter(component);
      }
    }
  }

  private void checkThatAllCame() {
    int arrived = 0;
    int absent = -1;
    for (int index = 0; index < started; index++) {
      if (waitsWithCurrent(items.get(index))) {
        arrived++;
      } else if (absent < 0) {
        absent = index;
      }
    }
    if (absent >= 0) {
      WorkItem other = items.get(absent);
      diverged(arrived, absent, other.state == State.FINISHED ? null : code.span(other.pc));
    }
  }

  /** A barrier in a helper counts as the same only when reached through the same calls. */
  private boolean waitsWithCurrent(WorkItem other) {
    int ours = item.pc;
    int theirs = other.pc;
    while (ours == theirs && ours != LinkedFunction.NO_CALLER) {
      ours = code.caller(item, ours);
      theirs = code.caller(other, theirs);
    }
    return ours == theirs && other.state == State.AT_BARRIER;
  }

  public boolean isFinished() {
    return current == groupSize();
  }

  public int workItemsStarted() {
    return started;
  }

  /** The steps that the group has run. */
  public long executed() {
    return interpreter.executed;
  }

  public LinkedCode code() {
    return code;
  }

  public Interpreter interpreter() {
    return interpreter;
  }

  public WorkItem currentItem() {
    return item;
  }

  /** The state of a work-item that has started and not finished. */
  public @Nullable WorkItem liveItem(int localIndex) {
    if (localIndex == current) {
      return item;
    }
    boolean waits =
        hasBarrier && localIndex < items.size() && items.get(localIndex).state == State.AT_BARRIER;
    return waits ? items.get(localIndex) : null;
  }

  public Snapshot snapshot() {
    return new Snapshot(this);
  }

  public void restore(Snapshot snapshot) {
    enterGroup(snapshot.group);
    interpreter.executed = snapshot.executed;
    started = snapshot.started;
    rounds.restore(snapshot.rounds);
    items.clear();
    snapshot.items.forEach(saved -> items.add(saved.copy()));
    RawMemory.putBytes(localBase, snapshot.localBytes);
    RawMemory.putBytes(privateBlocksBase, snapshot.privateBytes);
    select(snapshot.turn);
  }

  @Override
  public Span span() {
    return code.span(item.pc);
  }

  @Override
  protected List<Fault.Caller> callers() {
    return code.callers(item);
  }
}
