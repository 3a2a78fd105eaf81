package cldb.engine.bytecode;

import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.schedule.Rounds;
import cldb.frontend.source.Span;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The running work-item, as a contextual {@link Operation} sees it.
 *
 * <p>A fault or an access may throw an unchecked signal that stops the work-item, after which the
 * whole operation runs again. So an operation raises its faults before it changes anything.
 */
public interface WorkItemContext {
  /** What {@link #read} and {@link #write} give after a fault. */
  long NO_ADDRESS = 0;

  long query(Geometry geometry, int dimension);

  int localLinearId();

  /** The work-group's place in the launch's order. */
  long groupLinearId();

  /** Who takes turns with it, and what they hand each other. */
  Rounds rounds();

  /** What a pointer or image points into, if anything. */
  @Nullable Allocation allocation(long pointer);

  /** Checks a read, and gives its address for {@link Cell#read} or RawMemory. */
  long read(long pointer, long size, int alignment);

  /** Checks and journals a write, and gives its address for {@link Cell#write} or RawMemory. */
  long write(long pointer, long size, int alignment);

  /** The address of some bytes, with no fault, watchpoint or journal entry: for checks. */
  long peek(long pointer, long size);

  /**
   * Room for operations to hand each other components, such as the four of a pixel. No statement,
   * call or barrier may come between writing and reading it.
   */
  long[] scratch();

  /** Takes the output of one printf call. */
  void print(byte[] text);

  /** Raises a fault at this instruction. The message is only made when someone will read it. */
  void fault(CheckKind kind, Supplier<String> message);

  /** Raises a fault that has a second place, such as a race. */
  void fault(CheckKind kind, Supplier<String> message, Supplier<Fault.Related> related);

  /** Where this instruction stands in the source. */
  Span span();

  /** The state that the launch's {@link Instrumentation} made. */
  Instrumentation.Shadow shadow();

  /**
   * Which of the {@link Instrumentation.Layout#privateBlocks} this work-item's private memory is.
   */
  int privateBlock();

  /** Must come before each write to a shadow's buffer, so that going back in time undoes it. */
  void journal(Buffer buffer, long offset, long size);
}
