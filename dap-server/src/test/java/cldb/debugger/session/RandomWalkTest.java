package cldb.debugger.session;

import static cldb.dap.Fixtures.PATHS;
import static cldb.dap.Fixtures.kernel;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cldb.dap.Json;
import cldb.debugger.BreakpointRequest;
import cldb.debugger.Motion;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.Stop;
import cldb.engine.Settings.Tier;
import cldb.engine.fault.WorkItemId;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Any walk forward and back shows the same state as a fresh run to the same moment. */
class RandomWalkTest {
  private static final int WALKS = Integer.getInteger("cldb.walks", 8);
  private static final int ITEMS = 12;

  /** Helpers, barriers, local and private memory, atomics, printf, and groups that race. */
  private static final Json TANGLE =
      kernel(
          PATHS,
          "tangle",
          ITEMS,
          4,
          "out: {count: 12, print: true}, counter: {count: 1}, ring: {count: 4}");

  private static final List<Motion> STEPS =
      List.of(
          Motion.Simple.STEP_IN,
          Motion.Simple.STEP_OVER,
          Motion.Simple.STEP_OVER,
          Motion.Simple.STEP_OUT,
          Motion.Simple.STEP_BACK,
          Motion.Simple.STEP_BACK_IN,
          Motion.Simple.CONTINUE,
          Motion.Simple.REVERSE_CONTINUE,
          Motion.Simple.NEXT_GROUP);

  @Test
  void everyStopOfAWalkIsAStopOfAFreshRun() {
    // One run that only ever goes forward, in the interpreter, and stops at every statement.
    var states = new HashSet<String>();
    String printed;
    try (var fresh = new DirectSession(TANGLE, Tier.INTERPRETER)) {
      for (Position at :
          fresh.debugger.breakpoints().locations(new Source.File(PATHS), 1, Integer.MAX_VALUE)) {
        fresh
            .debugger
            .breakpoints()
            .add(
                new BreakpointRequest(
                    new BreakpointRequest.Line(at.source(), at.line(), at.column()), ""));
      }
      do {
        states.add(fresh.state());
      } while (fresh.move(Motion.Simple.CONTINUE));
      printed = fresh.printed();
    }
    assertTrue(states.size() > 20 * ITEMS);
    for (int seed = 0; seed < WALKS; seed++) {
      assertEquals(printed, walk(seed, states), "seed " + seed);
    }
  }

  /** Returns what the run has printed by its end. */
  private static String walk(int seed, Set<String> states) {
    var random = new Random(seed);
    try (var walk = new DirectSession(TANGLE, seed % 2 == 0 ? Tier.JVM : Tier.INTERPRETER)) {
      var onTwice = new BreakpointRequest(new BreakpointRequest.Function("twice"), "n % 3 == 1");
      int breakpoint = walk.debugger.breakpoints().add(onTwice).id();
      for (int step = 0; step < 150; step++) {
        Motion motion = nextMotion(random, walk.debugger.stop());
        assertTrue(walk.move(motion), walk::printed);
        String state = walk.state();
        assertTrue(
            states.contains(state) || isInsideAStatement(walk),
            "seed " + seed + ", step " + step + ", " + motion + ":\n" + state);
        if (random.nextInt(10) == 0) {
          walk.debugger
              .stop()
              .launch()
              .across("get_local_id(0)", walk.debugger.stop().frames().getFirst(), () -> false);
          assertEquals(state, walk.state());
        }
      }
      walk.debugger.breakpoints().remove(breakpoint);
      assertFalse(walk.move(Motion.Simple.CONTINUE));
      return walk.printed();
    }
  }

  /** Keeps clear of the end of the launch, from which there is no way back. */
  private static Motion nextMotion(Random random, Stop stop) {
    Motion motion = STEPS.get(random.nextInt(STEPS.size()));
    boolean mayEnd =
        stop.thread().workItem().x() >= ITEMS - 4
            && !motion.toString().matches(".*BACK.*|REVERSE.*");
    return mayEnd || random.nextInt(6) == 0
        ? new Motion.Focus(new WorkItemId(random.nextInt(ITEMS), 0, 0))
        : motion;
  }

  /** After a return, where no breakpoint can stand. The stops that follow are compared. */
  private static boolean isInsideAStatement(DirectSession walk) {
    return walk.debugger.stop().frames().getFirst().scopes().getFirst().variables().stream()
        .anyMatch(value -> value.name().startsWith("(return)"));
  }
}
