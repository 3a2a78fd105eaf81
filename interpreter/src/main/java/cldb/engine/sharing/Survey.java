package cldb.engine.sharing;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.Hook;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lists all that a launch can do to its buffers. It starts from the arguments' values, and has a
 * {@link Walk} follow each function once for each set of values that the function is called with.
 */
final class Survey {
  /** Walks lie on the thread's stack. */
  private static final int MAX_CALL_DEPTH = 100;

  /** After so many instructions, which take some milliseconds, calls pass on no more numbers. */
  private static final long DETAILED_STEPS = 100_000;

  /** After so many they pass on no pointers either, so that each function is walked once more. */
  private static final long MAX_STEPS = 4_000_000;

  /** Footprints are slow with more buffers. A write to one that they lack ends its wave. */
  private static final int MOST_TRACKED_SVM = 16;

  final BoundLaunch launch;
  final List<Hook> hooks;

  /** By allocation id. */
  final Map<Integer, List<Reach>> reaches = new TreeMap<>();

  /** The allocations whose pointers went where they are not followed, such as into memory. */
  final Set<Integer> escaped = new HashSet<>();

  boolean readsAnywhere;
  boolean writesAnywhere;
  private long steps;

  /** Whether an atomic goes through a pointer that is not followed. */
  boolean hasAtomicsAnywhere;

  /** Whether an operation may follow pointers that it finds in memory. */
  boolean callsOut;

  private final Map<List<?>, Summary> walked = new HashMap<>();

  /** Whether the summaries say which instruction makes each access. */
  final boolean tellsInstructions;

  /** Those of the kernel and of all its calls. */
  final Set<Summary> summaries = new LinkedHashSet<>();

  /** Whether short loops are followed turn by turn, and integers through private memory. */
  final boolean isClose;

  /** Ends a close survey. */
  static final class TooLong extends RuntimeException {
    TooLong() {
      super(null, null, false, false);
    }
  }

  Survey(BoundLaunch launch, List<Hook> hooks) {
    this(launch, hooks, false);
  }

  /** One that {@linkplain #isClose is close}; empty if that takes too long. */
  static Optional<Survey> closely(BoundLaunch launch, List<Hook> hooks) {
    try {
      return Optional.of(new Survey(launch, hooks, false, true));
    } catch (TooLong _) {
      return Optional.empty();
    }
  }

  Survey(BoundLaunch launch, List<Hook> hooks, boolean tellsInstructions) {
    this(launch, hooks, tellsInstructions, false);
  }

  private Survey(BoundLaunch launch, List<Hook> hooks, boolean tellsInstructions, boolean isClose) {
    this.isClose = isClose;
    this.tellsInstructions = tellsInstructions;
    this.launch = launch;
    this.hooks = hooks;
    Function code = launch.launch().kernel().function();
    // Joins change no work-item's accesses, but they hide which tests lead there.
    Function kernel = tellsInstructions ? code : code.original();
    List<KnownValue> arguments = new ArrayList<>();
    for (Register parameter : kernel.parameters()) {
      long bits = launch.parameter(arguments.size());
      arguments.add(
          switch (parameter.kind()) {
            case I32 -> KnownValue.number(Index.of(Constant.of((int) bits).bits()));
            case I64 -> numberOrPointer(bits);
            case F32, F64 -> KnownValue.UNKNOWN;
          });
    }
    if (launch.launch().svm().size() <= MOST_TRACKED_SVM) {
      // The host may have stored pointers to any of it.
      launch.memory().svm().forEach(svm -> escaped.add(svm.id()));
    }
    Summary summary = call(kernel, arguments, DigitLimits.NONE, PrivateWords.NONE);
    if (callsOut) {
      // printf finds its strings through pointers in memory.
      for (int id : escaped) {
        summary.add(KnownValue.startOf(id).with(null), 1, false, DigitLimits.NONE);
      }
    }
    collect(summary);
  }

  /** The code knows no buffer's id or address, so a constant that looks like one is a number. */
  KnownValue constant(long bits) {
    return Pointers.id(bits) >= Pointers.FIRST_BUFFER || Pointers.isHostAddress(bits)
        ? KnownValue.number(Index.of(bits))
        : numberOrPointer(bits);
  }

  private KnownValue numberOrPointer(long bits) {
    Allocation target = launch.memory().at(bits);
    return target == null
        ? KnownValue.number(Index.of(bits))
        : KnownValue.startOf(target.id()).moved(Index.of(target.offsetOf(bits)), 1);
  }

  Summary call(
      Function function, List<KnownValue> arguments, DigitLimits limits, PrivateWords words) {
    boolean tooDeep = function.callDepth() > MAX_CALL_DEPTH;
    List<KnownValue> passed = new ArrayList<>();
    for (KnownValue argument : arguments) {
      if (tooDeep || steps > MAX_STEPS) {
        escape(argument);
        passed.add(KnownValue.UNKNOWN);
      } else {
        passed.add(steps > DETAILED_STEPS ? argument.with(null) : argument);
      }
    }
    if (tooDeep) {
      readsAnywhere = true;
      writesAnywhere = true;
      hasAtomicsAnywhere = true;
      return new Summary();
    }
    DigitLimits kept = steps > DETAILED_STEPS ? DigitLimits.NONE : limits;
    List<?> key = List.of(function, passed, kept, words);
    Summary summary = walked.get(key);
    if (summary == null) {
      summary = new Walk(this, function).run(passed, kept, words);
      walked.put(key, summary);
    }
    return summary;
  }

  void charge(long instructions) {
    steps += instructions;
    if (isClose && steps > DETAILED_STEPS) {
      throw new TooLong();
    }
  }

  /** The one pointer that a value can be, if so many bytes there are private; or else null. */
  long privatePlace(KnownValue pointer, long size) {
    Set<Integer> targets = pointer.targets();
    Index offset = pointer.index();
    if (!isClose
        || targets == null
        || targets.size() != 1
        || pointer.mayBeNull()
        || offset == null
        || !offset.isConstant()) {
      return Pointers.NULL;
    }
    Allocation target = allocation(targets.iterator().next());
    return target.space() == AddressSpace.PRIVATE
            && target.buffer() == null
            && target.contains(offset.base, size)
        ? target.pointer() + offset.base
        : Pointers.NULL;
  }

  KnownValue join(KnownValue one, KnownValue other) {
    KnownValue both = one.join(other);
    if (both.targets() == null) {
      escape(one);
      escape(other);
    }
    return both;
  }

  void escape(KnownValue value) {
    if (value.targets() != null) {
      escaped.addAll(value.targets());
    }
  }

  private void collect(Summary summary) {
    if (summaries.add(summary)) {
      for (Summary.Access access : summary.accesses) {
        note(access);
      }
      for (Summary callee : summary.callees) {
        collect(callee);
      }
    }
  }

  private void note(Summary.Access access) {
    Set<Integer> targets = access.pointer().asPointer().targets();
    if (targets == null || mayStray(access, targets)) {
      readsAnywhere |= !access.isWrite();
      writesAnywhere |= access.isWrite();
      hasAtomicsAnywhere |= access.isAtomic();
    }
    for (int id : targets == null ? Set.<Integer>of() : targets) {
      Buffer buffer = allocation(id).buffer();
      if (buffer != null) {
        reaches.putIfAbsent(id, new ArrayList<>());
        reaches.get(id).add(Reach.of(access, buffer));
      }
    }
  }

  /** Whether an index may be so far off that it leads from one SVM allocation into another. */
  private boolean mayStray(Summary.Access access, Set<Integer> targets) {
    Index index = access.pointer().index();
    long from = index == null ? -Index.LIMIT : index.min;
    long to = index == null ? Index.LIMIT : index.max + access.size();
    for (int id : targets) {
      if (launch.memory().reachesOther(allocation(id), from, to)) {
        return true;
      }
    }
    return false;
  }

  Allocation allocation(int id) {
    return Objects.requireNonNull(launch.memory().find(id));
  }
}
