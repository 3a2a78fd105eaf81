package cldb.engine.jit;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Statement;
import java.util.HashMap;
import java.util.Map;

/**
 * Decides which calls to inline. Inlining makes pointer arguments constants, whose accesses are
 * quick; but a unit that grows too large has to be split, at worse places than its calls.
 */
final class Inlining {
  /** No more instructions than a call would take. */
  private static final long TINY = 32;

  /** About what fits in one JVM method. */
  private static final long UNIT = 400;

  private final Map<Function, Long> sizes = new HashMap<>();
  final boolean inlinesAll;

  Inlining(boolean inlinesAll) {
    this.inlinesAll = inlinesAll;
  }

  /** The instructions of a function with all its calls inlined, up to a bound. */
  long size(Function function) {
    Long known = sizes.get(function);
    if (known != null) {
      return known;
    }
    long size = 0;
    for (Instruction instruction : function.code()) {
      if (instruction instanceof Instruction.Call call) {
        size += size(call.callee());
      } else if (!(instruction instanceof Statement || instruction instanceof Label)) {
        size++;
      }
    }
    sizes.put(function, Math.min(size, Integer.MAX_VALUE));
    return Math.min(size, Integer.MAX_VALUE);
  }

  /** For a unit into which so many instructions have been inlined already. */
  boolean inlines(Function callee, long inlined) {
    return inlinesAll
        || callee.hasBarrier()
        || size(callee) <= TINY
        || inlined + size(callee) <= UNIT;
  }
}
