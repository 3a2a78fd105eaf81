package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function does when it is called with certain values. */
final class Summary {
  static final int BOTH_WAYS = 3;

  final List<KnownValue> results = new ArrayList<>();
  final List<Access> accesses = new ArrayList<>();

  /** The accesses of each load, store, copy and atomic. */
  final IdentityHashMap<Instruction, List<Access>> byInstruction = new IdentityHashMap<>(0);

  /** For each branch that is reached, 1 if its test can hold, plus 2 if it can fail. */
  final IdentityHashMap<Instruction, Integer> ways = new IdentityHashMap<>(0);

  final List<Summary> callees = new ArrayList<>();

  /** What it leaves in private memory; absent if it is not seen to return. */
  @Nullable PrivateWords words;

  /**
   * @param commutesAs the operation of an atomic whose result is not used
   */
  record Access(
      KnownValue pointer,
      long size,
      boolean isWrite,
      boolean isAtomic,
      @Nullable AtomicOp commutesAs,
      DigitLimits limits) {}

  void add(KnownValue pointer, long size, boolean isWrite, DigitLimits limits) {
    accesses.add(new Access(pointer, size, isWrite, false, null, limits));
  }

  void add(
      Instruction.Atomic atomic, KnownValue pointer, boolean isResultUsed, DigitLimits limits) {
    long size = atomic.target().kind() == Kind.I64 ? Long.BYTES : Integer.BYTES;
    AtomicOp op = atomic.op() == AtomicOp.SUB ? AtomicOp.ADD : atomic.op();
    boolean commutes = op.commutes() && !isResultUsed;
    accesses.add(new Access(pointer, size, false, true, commutes ? op : null, limits));
    if (op != AtomicOp.LOAD) {
      accesses.add(new Access(pointer, size, true, true, commutes ? op : null, limits));
    }
  }
}
