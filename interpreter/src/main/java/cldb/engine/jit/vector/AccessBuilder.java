package cldb.engine.jit.vector;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.Detour;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.runtime.CodePlace;
import cldb.engine.jit.runtime.CompiledContext;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.memory.Allocation;
import cldb.engine.memory.Pointers;
import cldb.frontend.types.AddressSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes the nodes that test and touch memory. */
final class AccessBuilder {

  /** As the scalar code has them: terms of so many bits cannot leave the offsets and come back. */
  private static final int TERM_BITS = Pointers.OFFSET_BITS - 3;

  private static final long NARROW = 1L << 33;
  private static final long MAX_DISPLACEMENT = 1 << 28;
  private static final int MAX_DEPTH = 6;

  /** Copies are spelt out word by word. */
  private static final int LONGEST_COPY = 2048;

  final PrivateBlock privateBlock;
  final PointerOrigins origins;
  private final Simplifier code;
  private final Nodes nodes;
  private final Premises premises;
  private final Map<Operand, Located> located = new HashMap<>();

  /** By slot, the loads since its last write, by their address, displacement, size and cell. */
  private final Map<Integer, Map<List<?>, Node>> loads = new HashMap<>();

  private final Map<List<?>, Node> parts = new HashMap<>();

  /** An access that has passed its test. */
  private static final class Located {
    /** Absent for a value that is parked at a barrier. */
    final @Nullable Allocation allocation;

    final Node base;
    final Node offset;
    final long size;

    List<Node> journal = List.of();
    @Nullable Node load;

    Located(@Nullable Allocation allocation, Node base, Node offset, long size) {
      this.allocation = allocation;
      this.base = base;
      this.offset = offset;
      this.size = size;
    }

    boolean isPrivate() {
      return allocation == null || AccessBuilder.isPrivate(allocation);
    }
  }

  /** A sum, with its constant apart. */
  private record Peeled(Node rest, long constant) {}

  AccessBuilder(Simplifier code, Premises premises) {
    this.code = code;
    this.nodes = code.nodes;
    this.premises = premises;
    privateBlock = new PrivateBlock(code, this, premises);
    origins = new PointerOrigins(code, premises);
  }

  boolean isPrivate(int slot) {
    return slot != 0 && isPrivate(premises.allocations().apply(slot));
  }

  private static boolean isPrivate(Allocation allocation) {
    return allocation.buffer() == null && allocation.space() != AddressSpace.LOCAL;
  }

  /** Whether the operand is the address of something that other work-items can reach. */
  boolean isShared(Operand address) {
    Located known = located.get(address);
    Allocation allocation = known != null ? known.allocation : premises.starts().get(address);
    return allocation != null && !isPrivate(allocation);
  }

  /** Gives the batch up where the scalar code would give a poisoned pointer. */
  Node addToPointer(Node pointer, Node index, long scale) {
    if (pointer.isConstant() && index.isConstant()) {
      return nodes.ofLong(Pointers.add(pointer.bits, index.bits, scale));
    }
    requireSmall(index, Math.max(1, Long.numberOfLeadingZeros(Math.abs(scale)) - 2));
    Node sum = code.apply("ADD", pointer, code.apply("MUL", index, scale));
    code.giveUpIf(
        code.apply(
            "NE", code.apply("USHR", code.apply("XOR", pointer, sum), Pointers.OFFSET_BITS), 0));
    return sum;
  }

  private void requireSmall(Node value, int bits) {
    long half = 1L << bits - 1;
    if (value.min < -half || value.max >= half) {
      Node biased = code.apply("ADD", value, half);
      requireBelow(biased, nodes.ofLong(2 * half), biased, Long.MAX_VALUE);
    }
  }

  private void requireBelow(Node value, Node limit, Node address, long mostIfVarying) {
    if (value.min < 0 || value.max >= Math.min(limit.min, mostIfVarying)) {
      Node capped = code.extreme(NodeType.MIN, limit, nodes.ofLong(mostIfVarying));
      Node asInt =
          code.compute(
              Opcode.I64_TO_I32,
              code.extreme(NodeType.MIN, capped, nodes.ofLong(Integer.MAX_VALUE)));
      nodes.test(NodeType.REQUIRE_BELOW, value, limit, address, capped, asInt);
    }
  }

  void locate(Register address, Action.Locate locate, List<Node> in) {
    boolean hasLargeTerm = false;
    for (int term = 0; term < locate.scales().size(); term++) {
      Node index = in.get(in.size() - locate.scales().size() + term);
      int bits =
          TERM_BITS - (Long.SIZE - Long.numberOfLeadingZeros(Math.abs(locate.scales().get(term))));
      if (hasLargeTerm || index.min < -NARROW || index.max >= NARROW) {
        requireSmall(index, bits);
      } else {
        // It takes a second large term to come back.
        hasLargeTerm = index.min < -(1L << bits - 1) || index.max >= 1L << bits - 1;
      }
    }
    if (locate.allocation() == 0) {
      located.put(
          address,
          follow(in.get(Action.Locate.BASE), in.get(Action.Locate.OFFSET), locate.access()));
      return;
    }
    Allocation allocation = premises.allocations().apply(locate.allocation());
    Located at =
        new Located(
            allocation,
            in.get(Action.Locate.BASE),
            in.get(Action.Locate.OFFSET),
            locate.access().size());

    if (locate.journals()) {
      at.journal =
          List.of(
              in.get(Action.Locate.PAGE_STATES),
              code.apply("SUB", in.get(Action.Locate.OFFSET_IN_ROOT), at.base));
    }
    test(at, in.get(Action.Locate.LIMIT), locate.access().alignment());
    located.put(address, at);
  }

  /**
   * Tests an access that goes so many bytes beyond a pointer, in the allocation that this seems to
   * have.
   */
  private Located follow(Node pointer, Node beyond, CodePlace.Access access) {
    PointerOrigins.Origin origin = origins.of(pointer);
    requireSmall(origin.offset(), TERM_BITS);
    Allocation allocation = origin.allocation();
    int slot = allocation.slot();
    long size = access.size();
    boolean isWrite = access.isWrite();
    Located at = at(slot, code.apply("ADD", origin.offset(), beyond), size, isWrite);
    Node limit =
        allocation.buffer() == null && !allocation.isArgument()
            ? nodes.ofLong(Math.max(0, allocation.size() - size + 1))
            : invariant(
                Kind.I64,
                List.of("limit", slot, size, isWrite),
                g -> g.rootLimit(slot, size, isWrite));
    test(at, limit, access.alignment());
    return at;
  }

  private Located at(int slot, Node offset, long size, boolean isWrite) {
    Allocation allocation = premises.allocations().apply(slot);
    Node base = invariant(Kind.I64, List.of("base", slot), g -> g.startOf(slot));
    Located at = new Located(allocation, base, offset, size);
    if (isWrite && premises.journals() && allocation.buffer() != null) {
      Node inRoot = invariant(Kind.I64, List.of("inRoot", slot), g -> g.offsetInRoot(slot));
      at.journal =
          List.of(
              invariant(Kind.I64, List.of("pages", slot), g -> g.pageStates(slot)),
              code.apply("SUB", inRoot, base));
    }
    return at;
  }

  /** All is read before any is written, since the two may overlap. */
  void copy(int place, Node destination, Node source) {
    Instruction.Copy copy = (Instruction.Copy) premises.places().apply(place).instruction();
    if (copy.size() > LONGEST_COPY
        || copy.alignment() < Integer.BYTES
        || copy.size() % Integer.BYTES != 0) {
      code.giveUpIf(nodes.ofInt(1));
      return;
    }
    List<List<Node>> pieces = new ArrayList<>();
    for (long done = 0; done < copy.size(); done += Detour.LONGEST_ACCESS) {
      Located from = piece(copy, source, done, false);
      pieces.add(new ArrayList<>());
      for (long within = 0; within < from.size; within += Integer.BYTES) {
        pieces.getLast().add(read(from, within, Cell.I32));
      }
    }
    for (long done = 0; done < copy.size(); done += Detour.LONGEST_ACCESS) {
      write(piece(copy, destination, done, true), Cell.I32, pieces.removeFirst());
    }
  }

  private Located piece(Instruction.Copy copy, Node pointer, long done, boolean isWrite) {
    long size = Math.min(Detour.LONGEST_ACCESS, copy.size() - done);
    return follow(
        pointer,
        nodes.ofLong(done),
        new CodePlace.Access(0, size, done == 0 ? copy.alignment() : Integer.BYTES, isWrite));
  }

  /** Where the offset is an int times a size, the limit is divided instead, and that only once. */
  private void test(Located at, Node limit, int alignment) {
    requireAligned(at.offset, alignment);
    Intervals.bound(limit, 0, 1L << Pointers.OFFSET_BITS);
    Node address = code.apply("ADD", at.base, peel(at.offset, MAX_DEPTH).rest);
    Node product = at.offset.hasConstant("ADD") ? at.offset.in(0) : at.offset;
    long constant = product == at.offset ? 0 : at.offset.in(1).bits;
    Node index = product.hasConstant("MUL") ? product.in(0) : product;
    long scale = index == product ? 1 : product.in(1).bits;
    if (index.isWidened()
        && scale > 0
        && scale < MAX_DISPLACEMENT
        && constant >= 0
        && constant < (index.min >= 0 ? MAX_DISPLACEMENT : scale)) {
      Node room =
          code.extreme(
              NodeType.MAX, code.apply("ADD", limit, scale - 1 - constant), nodes.ofLong(0));
      requireBelow(
          index, code.apply("DIV", room, scale), address, (Integer.MAX_VALUE - constant) / scale);
    } else {
      requireBelow(at.offset, limit, address, Integer.MAX_VALUE);
    }
  }

  private void requireAligned(Node offset, int alignment) {
    code.giveUpIf(
        code.truth(code.apply("AND", code.compute(Opcode.I64_TO_I32, offset), alignment - 1)));
  }

  /** So that accesses whose offsets differ by a constant share their address. */
  private Peeled peel(Node value, int depth) {
    Peeled peeled = new Peeled(value, 0);
    if (value.isConstant()) {
      peeled = new Peeled(nodes.constant(value.kind, 0), value.bits);
    } else if (depth > 0 && value.family().equals("ADD")) {
      Peeled left = peel(value.in(0), depth - 1);
      Peeled right = peel(value.in(1), depth - 1);
      peeled = new Peeled(code.apply("ADD", left.rest, right.rest), left.constant + right.constant);
    } else if (depth > 0 && value.hasConstant("MUL") && isDisplacement(value.in(1).bits)) {
      Peeled factor = peel(value.in(0), depth - 1);
      peeled =
          new Peeled(
              code.apply("MUL", factor.rest, value.in(1)), factor.constant * value.in(1).bits);
    } else if (depth > 0 && value.opcode == Opcode.I32_TO_I64) {
      Peeled inner = peel(value.in(0), depth - 1);
      if (Intervals.staysInt("ADD", inner.rest, nodes.ofInt(inner.constant))) {
        peeled = new Peeled(code.widen(inner.rest), inner.constant);
      }
    }
    return isDisplacement(peeled.constant) ? peeled : new Peeled(value, 0);
  }

  private static boolean isDisplacement(long bytes) {
    return bytes > -MAX_DISPLACEMENT && bytes < MAX_DISPLACEMENT;
  }

  /** An access at a constant place in a variable has needed no test. */
  private Located find(Operand operand, Node address, long displacement, long size) {
    Located known = located.get(operand);
    return known != null
        ? known
        : new Located(premises.starts().get(operand), address, nodes.ofLong(displacement), size);
  }

  /** The private variable that an access goes to, if it lies in the {@link PrivateBlock}. */
  private static @Nullable Allocation inPrivateBlock(Located at) {
    return at.isPrivate() ? at.allocation : null;
  }

  Node read(Operand operand, Node address, long displacement, Cell cell) {
    Located at = find(operand, address, displacement, cell.size());
    return read(at, located.containsKey(operand) ? displacement : 0, cell);
  }

  private Node read(Located at, long within, Cell cell) {
    Allocation variable = inPrivateBlock(at);
    if (variable != null) {
      return privateBlock.read(variable, code.apply("ADD", at.offset, within), cell);
    }
    if (at.load == null) {
      at.load = touch(NodeType.LOAD, at, cell, List.of());
    }
    return part(at.load, within);
  }

  /** It goes to its load's block, since on the way here other lanes may write to the cell. */
  private Node part(Node load, long within) {
    List<?> key = List.of(load, within);
    Node known = parts.get(key);
    if (known == null) {
      VectorBlock here = nodes.block;
      nodes.block = load.block;
      known = nodes.effect(NodeType.PART, load.kind, within, null, List.of(load));
      nodes.block = here;
      parts.put(key, known);
    }
    return known;
  }

  void write(Operand operand, Node address, long displacement, Cell cell, List<Node> values) {
    Located at = find(operand, address, displacement, (long) cell.size() * values.size());
    if (at.size != (long) cell.size() * values.size()) {
      throw new Unvectorizable("a store in pieces");
    }
    write(at, cell, values);
  }

  private void write(Located at, Cell cell, List<Node> values) {
    Allocation variable = inPrivateBlock(at);
    if (variable == null) {
      touch(NodeType.STORE, at, cell, values);
      return;
    }
    for (int component = 0; component < values.size(); component++) {
      privateBlock.write(
          variable,
          code.apply("ADD", at.offset, (long) component * cell.size()),
          cell,
          values.get(component));
    }
  }

  /** The channels of the pixel that lies so many bytes into an image. */
  List<Node> readPixel(Allocation image, Node offset, Cell cell, int channels) {
    Node load =
        touch(
            NodeType.LOAD,
            locatePixel(image.slot(), offset, cell.size() * channels, false),
            cell,
            List.of());
    List<Node> values = new ArrayList<>();
    for (long channel = 0; channel < channels; channel++) {
      values.add(part(load, channel * cell.size()));
    }
    return values;
  }

  void writePixel(Allocation image, Node offset, Cell cell, List<Node> channels) {
    touch(
        NodeType.STORE,
        locatePixel(image.slot(), offset, cell.size() * channels.size(), true),
        cell,
        channels);
  }

  /** In an image whose offsets are no ints, no access passes. */
  private Located locatePixel(int slot, Node offset, int size, boolean isWrite) {
    Located at = at(slot, code.widen(offset), size, isWrite);
    test(
        at,
        invariant(
            Kind.I64,
            List.of("pixels", slot, size, isWrite),
            g ->
                g.rootLimit(slot, 0, isWrite) > Integer.MAX_VALUE
                    ? 0
                    : g.rootLimit(slot, size, isWrite)),
        1);
    return at;
  }

  Node invariant(Kind kind, List<?> key, ToLongFunction<CompiledContext> recipe) {
    return nodes.input(kind, VectorFrame.invariant(premises.invariants().slot(key, recipe)));
  }

  Node addAtomically(Operand operand, Node address, long displacement, Node value) {
    Cell cell = value.isLong() ? Cell.I64 : Cell.I32;
    Located at = find(operand, address, displacement, cell.size());
    if (at.isPrivate()) {
      throw new Unvectorizable("an atomic in private memory");
    }
    // A locked access across cache lines may be fatal.
    requireAligned(at.base, cell.size());
    return touch(NodeType.ATOMIC, at, cell, List.of(value));
  }

  void fill(Operand start, long fill) {
    privateBlock.fill(
        Objects.requireNonNull(premises.starts().get(start)),
        nodes.ofInt((fill & 0xFF) * 0x01010101));
  }

  private Node touch(NodeType type, Located at, Cell cell, List<Node> values) {
    Peeled peeled = peel(at.offset, MAX_DEPTH);
    Node base = at.base;
    Node offset = at.offset;
    if (at.isPrivate()) {
      base = nodes.pure(NodeType.FIRST_LANE, Kind.I64, null, 0, at.base);
      offset =
          code.apply(
              "ADD",
              code.widen(code.compute(Opcode.I64_TO_I32, code.apply("SUB", at.base, base))),
              offset);
    }
    List<Node> operands =
        new ArrayList<>(
            List.of(
                code.apply("ADD", at.base, peeled.rest),
                base,
                code.compute(Opcode.I64_TO_I32, offset)));
    operands.addAll(at.journal.isEmpty() ? List.of(nodes.ofLong(0), nodes.ofLong(0)) : at.journal);
    operands.addAll(values);
    Allocation shared = at.isPrivate() ? null : at.allocation;
    MemoryAccess access =
        new MemoryAccess(
            shared == null ? MemoryAccess.OWN : shared.slot(),
            cell,
            (int) at.size,
            (int) peeled.constant,
            shared != null && shared.buffer() != null,
            !at.journal.isEmpty());
    Map<List<?>, Node> earlier = loads.computeIfAbsent(access.slot(), _ -> new HashMap<>());
    if (type != NodeType.LOAD) {
      earlier.clear();
      return nodes.effect(type, cell.kind(), 0, access, operands);
    }
    List<?> key = List.of(operands.getFirst(), access.displacement(), access.size(), cell);
    Node load = earlier.get(key);
    if (load == null || !nodes.isFresh(load)) {
      load = nodes.effect(type, cell.kind(), 0, access, operands);
      earlier.put(key, load);
    }
    return load;
  }

  /** Loads or stores an int for each lane, so many bytes into the {@link PrivateBlock}. */
  Node touchPrivate(NodeType type, Node block, Node offset, List<Node> values) {
    return touchWords(
        type,
        premises.hasBarriers() ? MemoryAccess.OWN : MemoryAccess.FRAME,
        block,
        offset,
        values);
  }

  /** The same in memory of this thread that needs no undoing. */
  Node touchUnlogged(NodeType type, Node block, Node offset, List<Node> values) {
    return touchWords(type, MemoryAccess.FRAME, block, offset, values);
  }

  private Node touchWords(NodeType type, int slot, Node block, Node offset, List<Node> values) {
    Peeled peeled = peel(code.widen(offset), MAX_DEPTH);
    List<Node> operands =
        new ArrayList<>(
            List.of(
                code.apply("ADD", block, peeled.rest),
                block,
                offset,
                nodes.ofLong(0),
                nodes.ofLong(0)));
    operands.addAll(values);
    MemoryAccess access =
        new MemoryAccess(slot, Cell.I32, Integer.BYTES, (int) peeled.constant, false, false);
    return nodes.effect(type, Kind.I32, 0, access, operands);
  }
}
