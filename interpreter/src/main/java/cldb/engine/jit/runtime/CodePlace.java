package cldb.engine.jit.runtime;

import cldb.engine.bytecode.Instruction;
import cldb.frontend.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * What the slow path needs to know about a spot in compiled code, which names it by number.
 *
 * @param caller the call that was inlined to get here
 * @param unit the number of the unit that it was compiled into
 * @param hook the id of the hook whose expression this is part of, or {@link #NO_HOOK}
 * @param access what is read or written here
 */
public record CodePlace(
    Instruction instruction,
    String function,
    Span span,
    @Nullable CodePlace caller,
    int unit,
    int hook,
    @Nullable Access access) {

  public static final int NO_HOOK = -1;

  /** The number of no place. */
  public static final int NONE = -1;

  /** Some bytes that begin {@code offset} after a pointer. */
  public record Access(long offset, long size, int alignment, boolean isWrite) {}

  public CodePlace with(Access made) {
    return new CodePlace(instruction, function, span, caller, unit, hook, made);
  }
}
