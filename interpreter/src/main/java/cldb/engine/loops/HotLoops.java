package cldb.engine.loops;

import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Interpreter.Pause;
import cldb.engine.exec.WorkItem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Advances an interpreted group, and enters compiled code at the head of a loop once that pays.
 *
 * <p>That code leaves before any step that is out of the ordinary: a fault, a watched access, a
 * barrier, a breakpoint whose condition holds. The interpreter then takes the step. Where it leaves
 * too soon to have gained, it is tried ever more rarely.
 */
public final class HotLoops {
  /** The most steps of one advance: about a millisecond of compiled code. */
  public static final long SLICE = 1 << 22;

  /** Interpreting so many steps takes about as long as compiling. */
  private static final long STEPS_PER_COMPILE = 1 << 20;

  /** Testing a breakpoint's condition outside compiled code takes about as long as this many. */
  private static final long STEPS_PER_TRAP = 1 << 9;

  private static final long WORTHWHILE_STEPS = 1 << 9;

  /** In a run this long, the way in and out costs nothing to speak of. */
  private static final long LONG_RUN = 1 << 14;

  private static final int MAX_KEPT = 64;

  private final InterpretedGroup group;
  private final long stepsPerCompile;
  private final Map<Entry, LoopCode> compiled = new HashMap<>();
  private long interpretedSinceCompile;
  private long stepsInLongRuns;

  /** Steps to interpret before the next try. */
  private long delay;

  private long nextDelay = WORTHWHILE_STEPS;

  private record Entry(List<Integer> stack, Traps traps) {}

  public HotLoops(InterpretedGroup group) {
    this(group, STEPS_PER_COMPILE);
  }

  HotLoops(InterpretedGroup group, long stepsPerCompile) {
    this.group = group;
    this.stepsPerCompile = stepsPerCompile;
    this.delay = stepsPerCompile;
  }

  /** Like {@link InterpretedGroup#advance}, whose interpreter must have the same traps. */
  public Pause advance(long fuel, Supplier<Traps> traps, Traps.Hits hits) {
    boolean tries = delay <= 0 && fuel > LoopWriter.LONGEST_TURN;
    if (tries && group.standsAtLoopHead() && runCompiled(fuel, traps.get(), hits)) {
      return Pause.YIELDED;
    }
    long before = group.executed();
    group.interpreter().yieldAtLoopHeads(tries && delay <= 0);
    try {
      Pause pause = group.advance(Math.min(fuel, InterpretedGroup.SLICE));
      charge(pause == Pause.TRAPPED ? STEPS_PER_TRAP : 0);
      return pause;
    } finally {
      group.interpreter().yieldAtLoopHeads(false);
      charge(group.executed() - before);
    }
  }

  private void charge(long steps) {
    delay -= steps;
    interpretedSinceCompile += steps;
  }

  /** How many steps it has taken at nearly the speed of a compiled kernel. */
  public long stepsInLongRuns() {
    return stepsInLongRuns;
  }

  private boolean runCompiled(long fuel, Traps traps, Traps.Hits hits) {
    WorkItem item = group.currentItem();
    Entry entry = new Entry(group.code().stack(item, item.pc()), traps);
    LoopCode code = compiled.get(entry);
    if (code == null && interpretedSinceCompile >= stepsPerCompile) {
      interpretedSinceCompile = 0;
      if (compiled.size() == MAX_KEPT) {
        compiled.clear();
      }
      code = LoopWriter.compile(group, entry.stack, traps);
      compiled.put(entry, code);
    }
    long steps = code == null ? 0 : code.advance(group, fuel, hits);
    stepsInLongRuns += steps >= LONG_RUN ? steps : 0;
    if (steps >= WORTHWHILE_STEPS) {
      nextDelay = WORTHWHILE_STEPS;
    } else {
      delay = Math.min(nextDelay, stepsPerCompile);
      nextDelay = 2 * delay;
    }
    return steps > 0;
  }
}
