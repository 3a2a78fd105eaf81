package cldb.engine.jit;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles one kernel for one {@link Shape}, and keeps the tables that all its units add to. */
final class Compilation {
  /**
   * Inlining helpers with barriers, and copying regions, can grow a kernel without bound. Real
   * kernels stay far below this many operations.
   */
  private static final long MAX_OPERATIONS = 4_000_000;

  private static final int KERNEL_UNIT = 0;

  final Shape shape;
  final Invariants invariants = new Invariants();
  final Inlining inlining = new Inlining();
  private final BoundLaunch launch;
  private final Map<Statement, List<Hook>> hooks = new HashMap<>();
  private final Map<Function, RegisterFacts> facts = new HashMap<>();
  private final Map<Function, Integer> helpers = new HashMap<>();
  private final Deque<Function> uncompiled = new ArrayDeque<>();
  private final List<Place> places = new ArrayList<>();
  private final List<Method> methods = new ArrayList<>();

  /** The first method of each unit. The kernel's own are its regions. */
  private final List<Integer> units = new ArrayList<>(List.of(-1));

  private final int[] sharedCells = new int[Kind.values().length];
  private int transfers;
  private long operations;

  /** The kernel has grown beyond {@link #MAX_OPERATIONS}. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  Compilation(BoundLaunch launch, Shape shape) {
    this.launch = launch;
    this.shape = shape;
    for (Hook hook : shape.variant().hooks()) {
      hooks.computeIfAbsent(hook.statement(), _ -> new ArrayList<>()).add(hook);
    }
  }

  Code compile() {
    Function function = launch.kernel().function();
    Regions regions = new Regions(this, new Translator(this, KERNEL_UNIT).kernel(function));
    if (regions.count() > RowLoop.REGION_MASK) {
      throw new TooLarge();
    }
    List<Code.Region> rows = new ArrayList<>();
    for (int number = 0; number < regions.count(); number++) {
      Unit region = regions.region(number);
      boolean hasOneExit = RowLoop.hasOneExit(region);
      if (region.size() > Splitter.MAX_SIZE) {
        int unit = reserveUnit();
        define(unit, region, function.name());
        region = RowLoop.calling(unit, invariants);
      }
      Part loop = Part.whole(RowLoop.around(region, hasOneExit, invariants), false);
      Method method = MethodWriter.define(loop, function.name());
      rows.add(new Code.Region(method, regions.barriers.get(number)));
    }
    while (!uncompiled.isEmpty()) {
      Function helper = uncompiled.remove();
      int unit = unitOf(helper);
      define(unit, new Translator(this, unit).helper(helper), helper.name());
    }
    return new Code(
        rows.toArray(new Code.Region[0]),
        methods.toArray(new Method[0]),
        units.stream().mapToInt(Integer::intValue).toArray(),
        places.toArray(new Place[0]),
        invariants,
        sharedCells,
        transfers,
        regions.parkingSize);
  }

  private void define(int number, Unit unit, String name) {
    units.set(number, methods.size());
    for (Part part : new Splitter(unit, this).split(methods.size())) {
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

  int number(Place place) {
    places.add(place);
    return places.size() - 1;
  }

  RegisterFacts facts(Function function) {
    return facts.computeIfAbsent(function, RegisterFacts::new);
  }

  List<Hook> hooksAt(Statement statement) {
    return hooks.getOrDefault(statement, List.of());
  }

  boolean journals() {
    return shape.variant().journals();
  }

  /** Only its id, its space and a variable's size hold for other launches too. */
  @Nullable Allocation allocation(long pointer) {
    return launch.memory().find(Pointers.id(pointer));
  }

  /** The distance between two work-items' private blocks. */
  long privateStride() {
    return shape.parkedItems() == 1 ? 0 : launch.kernel().privateSize();
  }

  int sharedCell(Kind kind) {
    return sharedCells[kind.ordinal()]++;
  }

  void transfers(int lanes) {
    transfers = Math.max(transfers, lanes);
  }

  void charge(int count) {
    operations += count;
    if (operations > MAX_OPERATIONS) {
      throw new TooLarge();
    }
  }
}
