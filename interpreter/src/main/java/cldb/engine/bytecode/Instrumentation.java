package cldb.engine.bytecode;

import cldb.engine.fault.Spots;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.NdRange;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A kernel rewritten to carry out the checks that were asked for. Rewritten functions come from
 * {@link CodeBuilder#rewriting}, and keep their registers and {@link Statement}s.
 */
public interface Instrumentation {
  /** Takes the same parameters as the kernel it was made from. */
  Function kernel();

  /** Whether groups that may affect each other must run in order, with one shadow for them all. */
  boolean needsOrder();

  /** Whether even groups that share nothing but sums of atomics must do so. */
  boolean comparesAtomics();

  /** Makes the state for one launch. */
  Shadow start(Layout layout, Spots spots);

  /**
   * The memory of a launch. A private or local allocation lies at its {@link Allocation#origin} in
   * a block. Work-items of a kernel with no barrier share one private block, one after another.
   *
   * @param arguments the allocations that the kernel's arguments point to
   * @param inputs root buffers to which the launch is known not to write
   */
  record Layout(
      NdRange range,
      List<Allocation> arguments,
      Set<Buffer> inputs,
      long localBlockSize,
      long privateBlockSize,
      int privateBlocks) {}

  /** What checks remember. All that changes lives in buffers, written after a journal call. */
  interface Shadow extends AutoCloseable {
    /**
     * Where a register's value came from, if it is uninitialized.
     *
     * @param function the rewritten function of the frame
     * @param frame the bits of the frame's registers, by index; those of variables, and those given
     *     to {@link CodeBuilder#keep}, are exact
     */
    @Nullable String uninitialized(Function function, Register register, IntToLongFunction frame);

    /** Where the first uninitialized byte among these came from, if there is one. */
    @Nullable String uninitialized(WorkItemContext item, long pointer, long size);

    /** The user gave a value to a register; returns the registers that must become zero. */
    List<Register> assigned(Function function, Register register);

    /** The user gave a value to these bytes. */
    void assigned(WorkItemContext item, long pointer, long size);

    /** The launch's writes may be undone, but not the shadow's, which then needs no journal. */
    void neverGoesBack();

    /**
     * The bytes of shadow that have been taken or written so far, which no count of steps shows.
     */
    long traffic();

    /**
     * Whether two accesses have conflicted, or a byte with no value has been read, be it a fault or
     * not. With other data, the same accesses might be one.
     */
    boolean hasDoubts();

    @Override
    void close();
  }
}
