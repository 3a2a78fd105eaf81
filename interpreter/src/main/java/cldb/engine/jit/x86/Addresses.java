package cldb.engine.jit.x86;

import static cldb.engine.jit.x86.Mnemonic.IMUL;
import static cldb.engine.jit.x86.Mnemonic.MOVSXD;
import static cldb.engine.jit.x86.Mnemonic.PREFETCH;
import static cldb.engine.jit.x86.Mnemonic.SHL;
import static cldb.engine.jit.x86.Mnemonic.TZCNT;
import static cldb.engine.jit.x86.Mnemonic.VBLENDVPS;
import static cldb.engine.jit.x86.Mnemonic.VPADDD;
import static cldb.engine.jit.x86.Mnemonic.VPBROADCASTD;
import static cldb.engine.jit.x86.Mnemonic.VPCMPEQD;

import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.jit.vector.MemoryAccess;
import cldb.engine.jit.vector.Node;
import cldb.engine.jit.x86.MachineOperand.Address;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;

/** The addresses of one access in all lanes, and the test of whether they lie in a regular way. */
final class Addresses {
  private static final int CACHE_LINE = 64;
  private static final int PREFETCH_DISTANCE = 4 * CACHE_LINE;

  private final MachineCode code;
  private final Values values;
  private final Node node;
  private final Node address;
  private final ActiveLanes active;
  final int size;

  Addresses(MachineCode code, Values values, Node node, ActiveLanes active) {
    this.code = code;
    this.values = values;
    this.node = node;
    this.active = active;
    address = node.in(MemoryAccess.ADDRESS);
    size = node.access().size();
  }

  /** What the stride is, at least in most batches. */
  long likelyStride() {
    return address.likelyStride;
  }

  boolean varies() {
    return address.varies();
  }

  /** Whether each lane's bytes follow those of the lane before, for certain. */
  boolean areNeighbours() {
    return address.stride == size;
  }

  /** Whether {@link #firstIfRegular} never goes elsewhere. */
  boolean areRegular() {
    return !varies() && active.mask() == null;
  }

  /** The first lane's address, unless it varies. That lane may not run. */
  Address first() {
    return new Address(code.inRegister(values.scalar(address)), node.access().displacement());
  }

  /**
   * Asks for the bytes that a later batch is likely to need. The processor foresees few streams,
   * and none that cross pages.
   */
  Address prefetched(Address first) {
    if (node.access().isShared() && likelyStride() == size) {
      for (int at = 0; at < size * VectorFrame.LANES; at += CACHE_LINE) {
        code.add(PREFETCH, false, null, null, first.plus(PREFETCH_DISTANCE + at));
      }
    }
    return first;
  }

  /** The first lane's address. Goes elsewhere unless all lanes run, and have the likely stride. */
  Address firstIfRegular(MachineInstruction elsewhere) {
    if (!varies()) {
      code.branch(ConditionCode.NOT_EQUAL, active.bits(), ActiveLanes.ALL_BITS, elsewhere);
      return first();
    }
    MachineOperand offsets = values.vector(node.in(MemoryAccess.OFFSET));
    Virtual expected =
        code.vector(VPADDD, code.vector(VPBROADCASTD, offsets), code.steps(likelyStride()));
    code.branch(
        ConditionCode.NOT_EQUAL,
        code.signs(active.among(code, code.vector(VPCMPEQD, expected, offsets))),
        ActiveLanes.ALL_BITS,
        elsewhere);
    return new Address(base().base(), code.firstLane(offsets, false), 0);
  }

  private Address base() {
    return varies()
        ? new Address(code.inRegister(values.scalar(node.in(MemoryAccess.BASE))), 0)
        : first();
  }

  private MachineOperand offsets() {
    return varies() ? values.vector(node.in(MemoryAccess.OFFSET)) : code.steps(address.stride);
  }

  /** By lane, where it may read. Those that do not run get the address of some bytes that exist. */
  IntFunction<Address> readable() {
    MachineOperand offsets = offsets();
    if (active.mask() != null) {
      offsets =
          varies()
              ? active.among(code, offsets)
              : code.vector(
                  VBLENDVPS,
                  code.broadcast(
                      code.scalar(
                          IMUL, false, code.load(TZCNT, false, active.bits()), address.stride),
                      false),
                  offsets,
                  active.mask());
    }
    Address base = base();
    Address staged = code.stage(offsets, 0);
    return lane ->
        new Address(
            base.base(),
            code.load(MOVSXD, true, staged.plus((long) lane * Integer.BYTES)),
            base.displacement());
  }

  /**
   * Writes code for each lane that runs, from the first to the last. The body gets a lane's
   * address, and that of its int in the first staged vector, which the offsets take.
   */
  void forEachLane(BiConsumer<Address, Address> body) {
    Address base = base();
    Address staged = code.stage(offsets(), 0);
    if (active.mask() == null && size <= Long.BYTES && !node.access().journals()) {
      for (long lane = 0; lane < VectorFrame.LANES; lane++) {
        Address at =
            varies()
                ? new Address(
                    base.base(), code.load(MOVSXD, true, staged.plus(lane * Integer.BYTES)), 0)
                : base.plus(lane * address.stride);
        body.accept(at, staged.plus(lane * Integer.BYTES));
      }
      return;
    }
    code.forEachBit(
        active.bits(),
        lane -> {
          Address cell =
              new Address(Virtual.FRAME, code.scalar(SHL, false, lane, 2), staged.displacement());
          body.accept(
              new Address(base.base(), code.load(MOVSXD, true, cell), base.displacement()), cell);
        });
  }
}
