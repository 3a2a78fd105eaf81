package cldb.engine.fault;

import cldb.frontend.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault of one work-item.
 *
 * @param stack the faulting function first, the kernel last
 */
public record Fault(
    CheckKind kind,
    String message,
    WorkItemId workItem,
    List<Caller> stack,
    @Nullable Related related) {

  public Span span() {
    return stack.getFirst().span();
  }

  /** A function, and where in it the work-item stands. */
  public record Caller(String function, Span span) {}

  /**
   * A fault's second place: a race's other access, or where an uninitialized value began.
   *
   * @param contested of a race, the bytes that tell the other access from its other turns
   */
  public record Related(
      String message, Span span, @Nullable WorkItemId workItem, @Nullable Bytes contested) {
    public Related(String message, Span span, @Nullable WorkItemId workItem) {
      this(message, span, workItem, null);
    }
  }

  /** So many bytes from a pointer on. */
  public record Bytes(long pointer, long size) {}
}
