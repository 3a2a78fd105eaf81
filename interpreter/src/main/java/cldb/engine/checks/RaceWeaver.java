package cldb.engine.checks;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.schedule.Meeting;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the {@link RaceDetector} of each access that may be to shared memory, and of each fence.
 */
final class RaceWeaver implements Weaver {
  private static final Constant CHANGED = Constant.of(0);

  private final CodeBuilder code;
  private final Function function;
  private final AccessSites sites;
  private final boolean isEntry;
  private final boolean isLenient;
  private final @Nullable Guesses guesses;
  private @Nullable UsedValues used;

  RaceWeaver(
      CodeBuilder code, Function function, AccessSites sites, boolean isEntry, boolean isLenient) {
    this.code = code;
    this.function = function;
    this.sites = sites;
    this.isEntry = isEntry;
    this.isLenient = isLenient;
    this.guesses = isLenient ? new Guesses(function) : null;
  }

  @Override
  public void enter() {
    if (isEntry) {
      code.perform(RaceOperations.class, "begin");
    }
  }

  @Override
  public Instruction before(Instruction instruction) {
    switch (instruction) {
      case Instruction.Load load when mayBeShared() -> {
        AccessKind kind = kindOf(load);
        long size = (long) load.cell().size() * load.targets().size();
        Operand pointer = Operands.moved(code, load.pointer(), load.offset());
        access(
            site(kind, kind == AccessKind.VOLATILE_READ && isUsed(load.targets())),
            pointer,
            size,
            CHANGED);
      }
      case Instruction.Store store when mayBeShared() -> {
        long size = (long) store.cell().size() * store.values().size();
        Operand pointer = Operands.moved(code, store.pointer(), store.offset());
        access(site(AccessKind.WRITE, false), pointer, size, unchanged(store, pointer));
      }
      case Instruction.Copy(Operand to, Operand from, long size, int _) -> {
        access(site(AccessKind.READ, false), from, size, CHANGED);
        Operand same = code.invoke(RaceOperations.class, "sameBytes", to, from, Constant.of(size));
        access(site(AccessKind.WRITE, false), to, size, same);
      }
      case Instruction.Atomic atomic ->
          access(site(atomic), atomic.pointer(), Operands.size(atomic), CHANGED);
      case Instruction.Invoke call when new PixelAccess(call).isWrite() -> {
        List<Operand> arguments = new ArrayList<>(call.arguments());
        arguments.add(site(AccessKind.WRITE, false));
        code.perform(RaceOperations.class, "writePixel", arguments.toArray(new Operand[0]));
      }
      case Instruction.Fence fence ->
          code.perform(
              RaceOperations.class,
              "fence",
              fence.flags(),
              Constant.of(Sites.hasGroupScope(code.site()) ? 1 : 0));
      default -> {}
    }
    return instruction;
  }

  @Override
  public void after(Instruction instruction, int index) {
    if (instruction instanceof Instruction.Barrier barrier) {
      // Devices make both memories consistent at a barrier, whichever one it names.
      Meeting meeting = barrier.meeting();
      boolean isWritten = meeting == Meeting.GROUP || meeting == Meeting.SUB_GROUP;
      boolean fencesAll = isLenient && isWritten && !Sites.isAsyncCopy(code.site());
      code.perform(
          RaceOperations.class,
          meeting == Meeting.GROUP ? "resume" : "resumeLane",
          fencesAll ? Constant.of(~0) : barrier.flags());
    }
  }

  private AccessKind kindOf(Instruction.Load load) {
    if (Sites.readsVolatile(code.site())) {
      return AccessKind.VOLATILE_READ;
    }
    return guesses != null && guesses.includes(load) ? AccessKind.GUESS : AccessKind.READ;
  }

  private boolean mayBeShared() {
    AddressSpace space = Sites.space(code.site());
    return space != AddressSpace.PRIVATE && space != AddressSpace.CONSTANT;
  }

  private void access(Operand site, Operand pointer, long size, Operand unchanged) {
    code.perform(RaceOperations.class, "access", pointer, Constant.of(size), site, unchanged);
  }

  private Constant site(AccessKind kind, boolean acquires) {
    return Constant.of(
        sites.add(kind, code.site().span(), acquires, Sites.hasGroupScope(code.site())));
  }

  /** A compare-and-exchange that fails only reads. */
  private Operand site(Instruction.Atomic atomic) {
    boolean acquires = isUsed(List.of(atomic.target()));
    return switch (atomic.op()) {
      case LOAD -> site(AccessKind.ATOMIC_READ, acquires);
      case COMPARE_EXCHANGE ->
          code.select(
              Operands.succeeds(code, atomic),
              site(AccessKind.ATOMIC_WRITE, acquires),
              site(AccessKind.ATOMIC_READ, acquires));
      default -> site(AccessKind.ATOMIC_WRITE, acquires);
    };
  }

  private boolean isUsed(List<Register> results) {
    return results.stream().anyMatch(usedValues()::includes);
  }

  private UsedValues usedValues() {
    if (used == null) {
      used = new UsedValues(function);
    }
    return used;
  }

  /** Whether memory already holds what the store writes. */
  private Operand unchanged(Instruction.Store store, Operand start) {
    int size = store.cell().size();
    Operand all = Constant.of(1);
    for (int component = 0; component < store.values().size(); component++) {
      Operand pointer = Operands.moved(code, start, (long) component * size);
      Operand holds = Operands.holds(code, pointer, size, store.values().get(component));
      all = component == 0 ? holds : code.compute(Opcode.AND_I32, all, holds);
    }
    return all;
  }
}
