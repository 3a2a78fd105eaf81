package cldb.debugger;

import cldb.engine.fault.CheckKind;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The user's breakpoints. They can be changed at any time, also while the target runs. */
public interface Breakpoints {
  /** Adds one. If it cannot be hit, it is kept all the same, and its message says why. */
  Breakpoint add(BreakpointRequest request);

  /** Removes one, and tells whether there was one with this id. */
  boolean remove(int id);

  /**
   * Makes {@code requests} the only breakpoints among those that {@code group} accepts, in one
   * step. One that stays the same keeps its id. The result is in the order of the requests.
   */
  List<Breakpoint> replace(
      Predicate<BreakpointRequest.Where> group, List<BreakpointRequest> requests);

  List<Breakpoint> all();

  /** Chooses the checks that stop. At first they are the default ones. */
  void setChecks(Set<CheckKind> kinds);

  /** Where statements start in these lines of a source that a built program holds. */
  List<Position> locations(Source source, int firstLine, int lastLine);

  /** The place that has this {@link DataPlace#id}. */
  DataPlace place(String id);
}
