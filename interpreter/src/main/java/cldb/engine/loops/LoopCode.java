package cldb.engine.loops;

import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Window;

/** The code that can be reached from one loop's head. A {@link LoopWriter} makes the subclass. */
abstract class LoopCode {
  /** One for each access in the code. */
  Window[] windows = {};

  /** The step before which the latest run has left. */
  int exit;

  /** Gives how much of the fuel is left. */
  abstract long run(GroupContext context, long[] slots, long fuel, Traps.Hits hits);

  /** Moves the group's current work-item on, and gives the number of its steps. */
  final long advance(InterpretedGroup group, long fuel, Traps.Hits hits) {
    for (Window window : windows) {
      window.refresh();
    }
    long steps = fuel - run(group, group.currentItem().slots(), fuel, hits);
    group.skipTo(exit, steps);
    return steps;
  }
}
