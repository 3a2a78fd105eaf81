package cldb.debugger;

import java.util.List;
import java.util.function.Predicate;

/** The user's breakpoints. They can be changed at any time, also while the target runs. */
public interface Breakpoints {
  /** Adds one. If it cannot be hit, it is kept all the same, and its message says why. */
  Breakpoint add(BreakpointRequest request);

  /** Removes one, and tells whether there was one with this id. */
  boolean remove(int id);

  /**
   * Makes {@code requests} the only breakpoints among those that {@code group} accepts, in one
   * step. One that stays the same keeps its id, and temporary ones stay. The result is in the order
   * of the requests.
   */
  List<Breakpoint> replace(
      Predicate<BreakpointRequest.Where> group, List<BreakpointRequest> requests);

  List<Breakpoint> all();

  /** Which faults stop, and which are silenced. */
  CheckChoice checkChoice();

  /** Where statements start in these lines of a source that a built program holds. */
  List<Position> locations(Source source, int firstLine, int lastLine);

  /** The place that has this {@link DataPlace#id}. */
  DataPlace place(String id);
}
