package cldb.engine.jit;

import cldb.engine.bytecode.Instruction;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.jit.runtime.KernelCode;
import cldb.engine.jit.runtime.NativeCode;
import cldb.engine.jit.runtime.VectorCode;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.GraphBuilder;
import cldb.engine.jit.vector.LaneConflicts;
import cldb.engine.jit.vector.Premises;
import cldb.engine.jit.vector.Unvectorizable;
import cldb.engine.jit.vector.VectorGraph;
import cldb.engine.jit.x86.RoutineWriter;
import cldb.engine.memory.Allocation;
import cldb.engine.schedule.Meeting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kernel's vector routines, and what a launch must be like to use them. */
final class VectorKernel {
  /** What runs the batches that the routines give up. */
  final KernelCode scalar;

  /** By region. */
  private final List<Optional<Vectorized>> regions;

  private final Invariants invariants;

  /**
   * A region's routine, with the slots of the allocations that it touches, writes, and tests for
   * lanes that meet.
   */
  private record Vectorized(
      VectorCode.Routine routine,
      Set<Integer> touched,
      Set<Integer> written,
      Set<Integer> doubted) {}

  private VectorKernel(
      KernelCode scalar, List<Optional<Vectorized>> regions, Invariants invariants) {
    this.scalar = scalar;
    this.regions = regions;
    this.invariants = invariants;
  }

  static VectorKernel without(KernelCode scalar) {
    return new VectorKernel(scalar, List.of(), new Invariants());
  }

  /**
   * Null if no region has a vector form.
   *
   * @param scalarCode of a kernel with barriers, must be translated with all calls inlined too
   */
  static @Nullable VectorKernel of(
      BoundLaunch launch, Shape shape, VectorShape wanted, Supplier<KernelCode> scalarCode) {
    KernelCompilation compilation = new KernelCompilation(launch, shape, true);
    BarrierRegions cut = compilation.regions();
    if (cut.overlapTooMuch()) {
      return null;
    }
    List<BarrierRegion> units = new ArrayList<>();
    while (units.size() < cut.count()) {
      units.add(cut.region(units.size()));
    }
    if (cut.keptCount() > VectorFrame.MAX_KEPT) {
      return null;
    }

    Premises premises =
        new Premises(
            compilation::argument,
            compilation.starts,
            compilation.arguments,
            compilation::variable,
            compilation::place,
            compilation.invariants,
            wanted.constants(compilation.invariants),
            shape.localSize(),
            shape.isUniform(),
            shape.subGroupSize(),
            cut::likelyStride,
            launch.kernel().privateSize(),
            wanted.hasAlignedIds,
            compilation.journals());
    IntPredicate isSafe =
        slot ->
            wanted.keepsItemsApart
                && Objects.requireNonNull(launch.memory().inSlot(slot)).buffer() != null;
    List<Optional<Vectorized>> regions = new ArrayList<>();
    for (BarrierRegion region : units) {
      try {
        // Only the lanes of a sub-group go on without the others, unless a barrier is broken.
        int place = cut.barriers.get(regions.size());
        boolean mayLackSome =
            !region.endsAlike()
                && place != CodePlace.NONE
                && ((Instruction.Barrier) compilation.place(place).instruction()).meeting()
                    != Meeting.GROUP;
        regions.add(vectorize(region, mayLackSome, premises, shape, isSafe));
      } catch (Unvectorizable _) {
        regions.add(Optional.empty());
      }
    }
    if (Collections.frequency(regions, Optional.empty()) == regions.size()
        || compilation.invariants.slots().size() > VectorFrame.MAX_INVARIANTS) {
      return null;
    }

    return new VectorKernel(scalarCode.get(), regions, compilation.invariants);
  }

  /** Lanes are known not to meet in the slots that are safe. */
  private static Optional<Vectorized> vectorize(
      BarrierRegion region,
      boolean mayLackSome,
      Premises premises,
      Shape shape,
      IntPredicate isSafe) {
    VectorGraph graph =
        GraphBuilder.build(region.unit(), region.endsAlike(), mayLackSome, premises);
    LaneConflicts conflicts = new LaneConflicts(graph);
    conflicts.doubts.removeIf(doubt -> isSafe.test(doubt.slot()));
    Set<Integer> doubted = new HashSet<>();
    conflicts.doubts.forEach(doubt -> doubted.add(doubt.slot()));
    RoutineWriter.Written written =
        RoutineWriter.write(graph, conflicts.doubts, NativeCode.IS_WINDOWS);

    boolean isTracked =
        graph.followsPointers()
            || !Collections.disjoint(conflicts.touched, shape.variant().tracked());
    return NativeCode.load(written.bytes(), written.entry())
        .map(
            code ->
                new Vectorized(
                    new VectorCode.Routine(
                        code,
                        written.body() - written.entry(),
                        graph.keeps(),
                        graph.meetings(),
                        isTracked,
                        premises.hasBarriers() && graph.privateBytes() > 0),
                    conflicts.touched,
                    conflicts.written,
                    doubted));
  }

  VectorCode codeFor(BoundLaunch launch) {
    VectorCode.Routine[] routines = new VectorCode.Routine[regions.size()];
    boolean hasAny = false;
    for (int number = 0; number < routines.length; number++) {
      Vectorized region = regions.get(number).orElse(null);
      if (region != null && !mayMeetUnseen(region, launch)) {
        routines[number] = region.routine;
        hasAny = true;
      }
    }
    return hasAny ? new VectorCode(routines, invariants) : VectorCode.NONE;
  }

  /**
   * No test sees lanes meet in two allocations that share bytes, or at offsets that are no ints.
   */
  private static boolean mayMeetUnseen(Vectorized region, BoundLaunch launch) {
    for (int slot : region.written) {
      Allocation written = Objects.requireNonNull(launch.memory().inSlot(slot));
      if (region.doubted.contains(slot) && written.size() > Integer.MAX_VALUE) {
        return true;
      }
      for (int otherSlot : region.touched) {
        Allocation other = Objects.requireNonNull(launch.memory().inSlot(otherSlot));
        if (slot != otherSlot
            && written.buffer() != null
            && other.buffer() != null
            && written.origin() < other.origin() + other.size()
            && other.origin() < written.origin() + written.size()) {
          return true;
        }
      }
    }
    return false;
  }
}
