package cldb.debugger.breakpoint;

import cldb.debugger.WorkItems;
import cldb.engine.Launch;
import cldb.engine.fault.WorkItemId;
import cldb.engine.memory.NdRange;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The one work-item that a breakpoint is for. */
public final class ChosenWorkItem {
  /** A condition that is {@code @(x,y,z)} with plain numbers, alone or before {@code &&}. */
  private static final Pattern LEADING =
      Pattern.compile(
          "\\s*(@\\(\\s*N(\\s*,\\s*N){0,2}\\s*\\))\\s*(&&[^|?,]*)?"
              .replace("N", "(?:0|[1-9]\\d{0,17})"));

  private ChosenWorkItem() {}

  /** The only work-item for which a condition can hold, where that is plain to see. */
  static @Nullable WorkItemId in(String condition) {
    Matcher leading = LEADING.matcher(condition);
    return leading.matches() ? WorkItems.parse(leading.group(1)) : null;
  }

  /** Says that a launch has no such work-item, and shows its range. */
  public static String outside(WorkItemId item, Launch launch) {
    NdRange range = launch.range();
    WorkItemId last =
        range.workItem(range.groupCount() - 1, range.groupSize(range.groupCount() - 1) - 1);
    return "work-item %s is outside the range of kernel '%s', which is %s to %s"
        .formatted(item, launch.kernel().name(), range.workItem(0, 0), last);
  }
}
