package cldb.engine.jit;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.jit.emit.MethodWriter;
import cldb.engine.jit.emit.Part;
import cldb.engine.jit.emit.Splitter;
import cldb.engine.jit.graph.Cleanup;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.Invariants;
import cldb.engine.jit.runtime.KernelCode;
import cldb.engine.jit.runtime.Method;
import cldb.engine.jit.runtime.NextRegions;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one kernel for one {@link Shape}, and keeps the tables that all its units add to.
 *
 * <p>The kernel is translated and cut into regions. A small region gets two row loops, a quick one
 * behind a {@link RowTest} and a careful one; a larger one gets only the careful one; and one too
 * large for a method becomes a unit that the loop calls. Then each helper that was not inlined
 * becomes a unit.
 */
final class KernelCompilation {
  /**
   * Inlining helpers with barriers, and copying regions, can grow a kernel without bound. Real
   * kernels stay far below this many operations.
   */
  private static final long MAX_OPERATIONS = 4_000_000;

  /** With all calls inlined, as vector code needs them. */
  private static final long MAX_INLINED_OPERATIONS = 200_000;

  /** In a larger region, the tests that a row could share are a small part of the work. */
  private static final int WORTH_TWO_LOOPS = 1500;

  /** Compiled calls lie on the thread's stack, where the interpreter's take no room. */
  private static final int MAX_CALL_DEPTH = 100;

  private static final int KERNEL_UNIT = 0;

  final Shape shape;
  final Invariants invariants = new Invariants();
  final Inlining inlining;

  /** The allocations whose addresses some registers hold. It only tells where there is one unit. */
  final Map<Operand, Allocation> starts = new HashMap<>();

  /** The arguments to whose starts some registers of the kernel's own unit point. */
  final Map<Operand, Allocation> arguments = new HashMap<>();

  private final BoundLaunch launch;
  private final Map<Statement, List<Hook>> hooks = new HashMap<>();
  private final Map<Function, RegisterFacts> facts = new HashMap<>();
  private final Map<Function, Integer> helpers = new HashMap<>();
  private final Deque<Function> uncompiled = new ArrayDeque<>();
  private final List<CodePlace> places = new ArrayList<>();
  private final List<Method> methods = new ArrayList<>();

  /** The first method of each unit. The kernel's own are its regions. */
  private final List<Integer> units = new ArrayList<>(List.of(-1));

  private final int[] sharedCells = new int[Kind.values().length];
  private int transfers;
  private long operations;

  /** The kernel is beyond one of this tier's limits. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  KernelCompilation(BoundLaunch launch, Shape shape, boolean inlinesAll) {
    this.launch = launch;
    inlining = new Inlining(inlinesAll);
    this.shape = shape;
    for (Hook hook : shape.variant().hooks()) {
      hooks.computeIfAbsent(hook.statement(), _ -> new ArrayList<>()).add(hook);
    }
  }

  BarrierRegions regions() {
    Function function = launch.kernel().function();
    if (function.callDepth() > MAX_CALL_DEPTH) {
      throw new TooLarge();
    }
    BarrierRegions regions =
        new BarrierRegions(this, new Translator(this, KERNEL_UNIT).kernel(function));
    if (regions.count() > NextRegions.REGION_MASK) {
      throw new TooLarge();
    }
    return regions;
  }

  KernelCode compile() {
    BarrierRegions regions = regions();
    List<KernelCode.Rows> rows = defineRegions(regions, launch.kernel().function().name());
    while (!uncompiled.isEmpty()) {
      Function helper = uncompiled.remove();
      int unit = unitOf(helper);
      Unit code = new Translator(this, unit).helper(helper);
      Cleanup.addPolls(code);
      define(unit, code, helper.name());
    }
    return new KernelCode(
        rows.toArray(new KernelCode.Rows[0]),
        methods.toArray(new Method[0]),
        units.stream().mapToInt(Integer::intValue).toArray(),
        places.toArray(new CodePlace[0]),
        invariants,
        sharedCells,
        transfers,
        regions.parkingSize,
        regions.keptCount());
  }

  private List<KernelCode.Rows> defineRegions(BarrierRegions regions, String name) {
    KernelCode.Rows shared =
        regions.overlapTooMuch() ? defineRows(regions.all(), CodePlace.NONE, name) : null;
    List<KernelCode.Rows> rows = new ArrayList<>();
    for (int number = 0; number < regions.count(); number++) {
      int barrier = regions.barriers.get(number);
      rows.add(
          shared == null
              ? defineRows(regions.region(number), barrier, name)
              : new KernelCode.Rows(shared.quick(), shared.careful(), barrier));
    }
    return rows;
  }

  private KernelCode.Rows defineRows(BarrierRegion region, int barrier, String name) {
    if (region.unit().size() > Splitter.MAX_SIZE) {
      int unit = reserveUnit();
      define(unit, region.unit(), name);
      BarrierRegion call = RowLoop.calling(unit, region.endsAlike(), invariants);
      return new KernelCode.Rows(null, loop(call, null, name), barrier);
    }
    RowTest test = region.unit().size() <= WORTH_TWO_LOOPS ? new RowTest(region.unit()) : null;
    Method quick = test == null || test.isEmpty() ? null : loop(region, test, name);
    return new KernelCode.Rows(quick, loop(region, null, name), barrier);
  }

  private Method loop(BarrierRegion region, @Nullable RowTest test, String name) {
    Unit loop = new RowLoop(region, test, invariants).write();
    return MethodWriter.define(Part.whole(loop, false), name);
  }

  private void define(int number, Unit unit, String name) {
    units.set(number, methods.size());
    for (Part part : new Splitter(unit, this::sharedCell).split(methods.size())) {
      methods.add(MethodWriter.define(part, name));
    }
  }

  private int reserveUnit() {
    units.add(-1);
    return units.size() - 1;
  }

  /** The number of the unit that a helper is compiled to, sooner or later. */
  int unitOf(Function helper) {
    return helpers.computeIfAbsent(
        helper,
        _ -> {
          uncompiled.add(helper);
          return reserveUnit();
        });
  }

  int number(CodePlace place) {
    places.add(place);
    return places.size() - 1;
  }

  RegisterFacts facts(Function function) {
    return facts.computeIfAbsent(function, RegisterFacts::new);
  }

  List<Hook> hooksAt(Statement statement) {
    return hooks.getOrDefault(statement, List.of());
  }

  boolean tracks(int slot) {
    return shape.variant().tracked().contains(slot);
  }

  boolean journals() {
    return shape.variant().journals();
  }

  /** Only its slot, its space and a variable's id and size hold for other launches too. */
  @Nullable Allocation allocation(long pointer) {
    return launch.memory().find(Pointers.id(pointer));
  }

  /** What a constant points into, if that is the same in every launch. */
  @Nullable Allocation variable(long pointer) {
    Allocation allocation = allocation(pointer);
    return allocation == null || allocation.isArgument() ? null : allocation;
  }

  Allocation argument(int slot) {
    return Objects.requireNonNull(launch.memory().inSlot(slot));
  }

  /** The distance between two work-items' private blocks. */
  long privateStride() {
    return shape.parkedItems() == 1 ? 0 : launch.kernel().privateSize();
  }

  private int sharedCell(Kind kind) {
    return sharedCells[kind.ordinal()]++;
  }

  void transfers(int components) {
    transfers = Math.max(transfers, components);
  }

  boolean hasHelpers() {
    return !helpers.isEmpty();
  }

  CodePlace place(int number) {
    return places.get(number);
  }

  long operations() {
    return operations;
  }

  void charge(long count) {
    operations += count;
    if (operations > (inlining.inlinesAll ? MAX_INLINED_OPERATIONS : MAX_OPERATIONS)) {
      throw new TooLarge();
    }
  }
}
