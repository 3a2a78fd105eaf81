package cldb.debugger;

/**
 * A breakpoint as the user asks for it.
 *
 * @param condition OpenCL C, in which {@code @(x,y,z)} is true for that work-item; or blank
 * @param hitCondition {@code N}, {@code >N} or {@code %N}, counted in each launch; or blank
 * @param logMessage text with {@code {expressions}} to print in place of stopping; or blank
 */
public record BreakpointRequest(
    Where where, String condition, String hitCondition, String logMessage, Mode mode) {
  /** A breakpoint that stops any work-item for which the condition, which may be blank, holds. */
  public BreakpointRequest(Where where, String condition) {
    this(where, condition, "", "", Mode.ANY_WORK_ITEM);
  }

  public static BreakpointRequest temporary(Where where, String condition) {
    return new BreakpointRequest(where, condition, "", "", Mode.TEMPORARY);
  }

  /** Such as {@code at k.cl:9}, {@code in shade} or {@code on out[3]}. */
  public String place() {
    return switch (where) {
      case Line line -> "at " + line.source().name() + ":" + line.line();
      case Function function -> "in " + function.name();
      case Data data -> "on " + data.place().description();
    };
  }

  public boolean isTemporary() {
    return mode == Mode.TEMPORARY;
  }

  /** What sets a breakpoint off. */
  public sealed interface Where {}

  /** The first statement of a line, or, with a column above 0, the statement at that column. */
  public record Line(Source source, int line, int column) implements Where {}

  /** The first statement of a function. */
  public record Function(String name) implements Where {
    /** The name may be written as a call or a declarator, such as {@code shade()}. */
    public Function {
      name = name.replaceFirst("(?s)\\(.*", "").strip();
    }
  }

  /** An access to a place. It stops just after the access, on its line. */
  public record Data(DataPlace place, boolean reads, boolean writes) implements Where {}

  /** Which hits count. */
  public enum Mode {
    ANY_WORK_ITEM,
    FOCUSED_WORK_ITEM,
    ONCE_PER_LAUNCH,
    /** The first of any work-item. The breakpoint is removed when it has stopped. */
    TEMPORARY
  }
}
