package cldb.engine.sharing;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.Hook;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Buffer;
import cldb.engine.memory.Image;
import cldb.engine.memory.NdRange;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import cldb.frontend.types.ImageType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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

  final BoundLaunch launch;
  final List<Hook> hooks;

  /** By allocation id. */
  final Map<Integer, List<Reach>> reaches = new TreeMap<>();

  /** The allocations whose pointers went where they are not followed, such as into memory. */
  final Set<Integer> escaped = new HashSet<>();

  boolean readsAnywhere;
  boolean writesAnywhere;
  long steps;

  private final List<Long> allPositions = new ArrayList<>();
  private final Map<List<?>, List<Value>> walked = new HashMap<>();
  private boolean callsOut;

  Survey(BoundLaunch launch, List<Hook> hooks) {
    this.launch = launch;
    this.hooks = hooks;
    NdRange range = launch.range();
    for (int d = 0; d < 3; d++) {
      allPositions.add(range.globalSize(d) - 1);
    }
    Function kernel = launch.launch().kernel().function();
    List<Value> arguments = new ArrayList<>();
    for (Register parameter : kernel.parameters()) {
      long bits = launch.parameter(arguments.size());
      arguments.add(
          switch (parameter.kind()) {
            case I32 -> Value.number(Index.of(Constant.of((int) bits).bits()));
            case I64 -> constant(bits);
            case F32, F64 -> Value.UNKNOWN;
          });
    }
    call(kernel, arguments, allPositions);
    if (callsOut) {
      // printf finds its strings through pointers in memory.
      for (int id : escaped) {
        access(Value.startOf(id).with(null), 1, false, null, allPositions);
      }
    }
  }

  Value constant(long bits) {
    int id = Pointers.id(bits);
    return Pointers.isNull(bits) || launch.memory().find(id) == null
        ? Value.number(Index.of(bits))
        : Value.startOf(id).moved(Index.of(Pointers.offset(bits)), 1);
  }

  /** Gives the function's results. */
  List<Value> call(Function function, List<Value> arguments, List<Long> lastPositions) {
    boolean tooDeep = function.callDepth() > MAX_CALL_DEPTH;
    List<Value> passed = new ArrayList<>();
    for (Value argument : arguments) {
      if (tooDeep || steps > MAX_STEPS) {
        escape(argument);
        passed.add(Value.UNKNOWN);
      } else {
        passed.add(steps > DETAILED_STEPS ? argument.with(null) : argument);
      }
    }
    if (tooDeep) {
      readsAnywhere = true;
      writesAnywhere = true;
      return Collections.nCopies(function.results().size(), Value.UNKNOWN);
    }
    List<Long> positions = steps > DETAILED_STEPS ? allPositions : lastPositions;
    List<?> key = List.of(function, passed, positions);
    List<Value> results = walked.get(key);
    if (results == null) {
      results = new Walk(this, function).run(passed, positions);
      walked.put(key, results);
    }
    return results;
  }

  void escape(Value value) {
    if (value.targets() != null) {
      escaped.addAll(value.targets());
    }
  }

  /** For a value that a built-in written in Java is given, with the right to use memory. */
  void handOver(Value value) {
    callsOut = true;
    for (int id : Objects.requireNonNullElse(value.targets(), Set.<Integer>of())) {
      Allocation allocation = allocation(id);
      ImageType.Access use =
          allocation.type() instanceof ImageType image
              ? image.access()
              : allocation.space() == AddressSpace.CONSTANT
                  ? ImageType.Access.READ_ONLY
                  : ImageType.Access.READ_WRITE;
      Value anywhere = Value.startOf(id).with(null);
      Image pixels = allocation.image();
      long size = pixels == null ? 1 : pixels.pixelSize();
      if (use != ImageType.Access.WRITE_ONLY) {
        access(anywhere, size, false, null, allPositions);
      }
      if (use != ImageType.Access.READ_ONLY) {
        access(anywhere, size, true, null, allPositions);
      }
    }
  }

  void access(
      Value pointer,
      long size,
      boolean isWrite,
      @Nullable AtomicOp commutesAs,
      List<Long> lastPositions) {
    Set<Integer> targets = pointer.asPointer().targets();
    if (targets == null) {
      readsAnywhere |= !isWrite;
      writesAnywhere |= isWrite;
      return;
    }
    Index index = pointer.index();
    for (int id : targets) {
      Buffer buffer = allocation(id).buffer();
      if (buffer != null) {
        long start = buffer.offsetInRoot();
        boolean aligned = commutesAs != null && (pointer.alignment() | start) % size == 0;
        reaches.putIfAbsent(id, new ArrayList<>());
        reaches
            .get(id)
            .add(
                new Reach(
                    start + (index == null ? 0 : Math.max(0, index.min)),
                    start + Math.min(buffer.size(), index == null ? Index.LIMIT : index.max + size),
                    index == null ? null : index.plus(Index.of(start)),
                    size,
                    isWrite,
                    aligned ? commutesAs : null,
                    lastPositions));
      }
    }
  }

  Allocation allocation(int id) {
    return Objects.requireNonNull(launch.memory().find(id));
  }
}
