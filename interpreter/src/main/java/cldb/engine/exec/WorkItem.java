package cldb.engine.exec;

/** All that the interpreter holds of a work-item besides its private memory: plain data. */
public final class WorkItem {
  /** Whether it can run. */
  enum State {
    NEW,
    RUNNING,
    AT_BARRIER,
    FINISHED
  }

  final long[] slots;

  /** The step that it will run next, or the barrier that it waits at. */
  int pc;

  State state = State.NEW;

  /** How many steps its group had run when it started. */
  long startedAt;

  WorkItem(long[] slots) {
    this.slots = slots;
  }

  /** Puts it at the start of the code, whose parameters the caller then sets. */
  void start(LinkedCode code) {
    pc = code.root.entry;
    state = State.RUNNING;
    slots[code.root.callerSlot] = LinkedFunction.NO_CALLER;
  }

  WorkItem copy() {
    WorkItem copy = new WorkItem(slots.clone());
    copy.pc = pc;
    copy.state = state;
    copy.startedAt = startedAt;
    return copy;
  }

  public int pc() {
    return pc;
  }

  public long startedAt() {
    return startedAt;
  }

  public long[] slots() {
    return slots;
  }

  public long get(int slot) {
    return slots[slot];
  }

  public void set(int slot, long bits) {
    slots[slot] = bits;
  }
}
