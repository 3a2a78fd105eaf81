package cldb.engine.jit.vector;

import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Operation;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.Detour;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.lift.Lifter;
import cldb.engine.jit.runtime.GroupMethod;
import cldb.engine.jit.runtime.VectorFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the nodes for the operations of a block. */
final class OpBuilder {
  /** The calls of the group that vector code can do without, or does in its own way. */
  private static final Set<GroupMethod> KNOWN_CALLS =
      Set.of(
          GroupMethod.STAND_AT,
          GroupMethod.FENCE,
          GroupMethod.LIMIT,
          GroupMethod.ADDRESS_OF,
          GroupMethod.COPY,
          GroupMethod.CLEAR,
          GroupMethod.ATOMIC_ADD);

  private static final Map<Operation, UnitFlow> ROUTINES = new ConcurrentHashMap<>();

  final Set<Integer> keeps = new TreeSet<>();
  private final Simplifier code;
  private final Nodes nodes;
  private final Junctions junctions;
  private final AccessBuilder accesses;
  private final ImageBuilder images;
  private final MeetingBuilder meetings;
  private final Premises premises;
  private final Primitives primitives;

  OpBuilder(
      Simplifier code,
      Junctions junctions,
      AccessBuilder accesses,
      MeetingBuilder meetings,
      Premises premises) {
    this.code = code;
    this.images = new ImageBuilder(code, junctions, accesses, premises);
    this.meetings = meetings;
    this.premises = premises;
    this.nodes = code.nodes;
    this.junctions = junctions;
    this.accesses = accesses;
    primitives = new Primitives(code, accesses);
  }

  static boolean isSupported(Op op) {
    Action action = op.action();
    if (action instanceof Action.Invoke invoke) {
      return invoke.operation().isContextual()
          ? ImageBuilder.includes(invoke.operation()) || MeetingBuilder.includes(invoke.operation())
          : !routine(invoke.operation()).order.isEmpty();
    }
    if (action instanceof Action.Runtime call) {
      boolean isAtomic =
          call.method() == GroupMethod.ATOMIC_I32 || call.method() == GroupMethod.ATOMIC_I64;
      return isAtomic ? isSum(op) : KNOWN_CALLS.contains(call.method());
    }
    if (action instanceof Action.Primitive call) {
      return Primitives.includes(call.method());
    }
    return !(action instanceof Action.Locate
        && op.operands().get(Action.Locate.BASE) instanceof Constant);
  }

  private static boolean isSum(Op atomic) {
    return List.of(AtomicOp.ADD, AtomicOp.SUB).contains(atomicOp(atomic));
  }

  private static AtomicOp atomicOp(Op atomic) {
    return AtomicOp.values()[(int) ((Constant) atomic.operands().getFirst()).bits()];
  }

  private static UnitFlow routine(Operation operation) {
    return ROUTINES.computeIfAbsent(
        operation,
        _ ->
            new UnitFlow(
                Lifter.lift(operation.method(), Primitives::includes), OpBuilder::isSupported));
  }

  /** About how many nodes it becomes. */
  static int size(Op op) {
    int size = 1;
    if (op.action() instanceof Action.Invoke invoke && invoke.operation().isContextual()) {
      size = op.target() == null ? ImageBuilder.SIZE : 0;
    } else if (op.action() instanceof Action.Invoke invoke) {
      for (Block block : routine(invoke.operation()).order) {
        size += block.ops.size() / 4;
      }
    }
    return size;
  }

  /** Whether it tests an access to a private variable, at a place that is no constant. */
  boolean indexesPrivateMemory(Op op) {
    return op.action() instanceof Action.Locate locate && accesses.isPrivate(locate.allocation());
  }

  void build(List<Op> ops, UnitWalk walk) {
    for (int at = 0; at < ops.size(); at++) {
      Op op = ops.get(at);
      if (op.action() instanceof Action.Write) {
        at = write(ops, at, walk) - 1;
      } else if (at + 2 < ops.size() && addsInPlace(op, ops.get(at + 1), ops.get(at + 2))) {
        Op sum = ops.get(at + 1);
        Operand address = op.operands().getFirst();
        Node amount =
            signed(
                walk.read(sum.operands().getLast()),
                ((Action.Compute) sum.action()).opcode().family().equals("SUB"));
        walk.assign(
            op.target(),
            accesses.addAtomically(address, walk.read(address), displacement(op), amount));
        build(sum, walk.read(sum.operands()), walk);
        at += 2;
      } else {
        build(op, walk.read(op.operands()), walk);
      }
    }
  }

  /** As an atomic in local memory does. Lanes that share a cell must then take it in turn. */
  private boolean addsInPlace(Op read, Op sum, Op write) {
    return read.action() instanceof Action.Read(Cell cell)
        && (cell == Cell.I32 || cell == Cell.I64)
        && sum.action() instanceof Action.Compute(Opcode opcode)
        && List.of("ADD", "SUB").contains(opcode.family())
        && sum.operands().getFirst().equals(read.target())
        && !sum.operands().getLast().equals(read.target())
        && write.action() instanceof Action.Write(Cell written)
        && written == cell
        && write.operands().subList(0, 2).equals(read.operands())
        && write.operands().getLast().equals(sum.target())
        && accesses.isShared(read.operands().getFirst());
  }

  private Node signed(Node amount, boolean subtracts) {
    return subtracts ? code.compute(Opcode.of("NEG", amount.kind), amount) : amount;
  }

  /** Takes the writes of neighbouring cells as one, and gives the place after the last. */
  private int write(List<Op> ops, int first, UnitWalk walk) {
    Op op = ops.get(first);
    Cell cell = ((Action.Write) op.action()).cell();
    List<Node> values = new ArrayList<>();
    int at = first;
    for (; at < ops.size() && values.size() * cell.size() < Detour.LONGEST_ACCESS; at++) {
      Op next = ops.get(at);
      if (!(next.action() instanceof Action.Write write && write.cell() == cell)
          || !next.operands().getFirst().equals(op.operands().getFirst())
          || displacement(next) != displacement(op) + (long) values.size() * cell.size()) {
        break;
      }
      values.add(walk.read(next.operands().getLast()));
    }
    Operand address = op.operands().getFirst();
    accesses.write(address, walk.read(address), displacement(op), cell, values);
    return at;
  }

  private static long displacement(Op access) {
    return ((Constant) access.operands().get(1)).bits();
  }

  private void build(Op op, List<Node> in, UnitWalk walk) {
    Action action = op.action();
    Register target = op.target();
    if (action instanceof Action.Compute compute) {
      Opcode opcode = compute.opcode();
      walk.assign(
          target,
          opcode.isUnary()
              ? code.compute(opcode, in.getFirst())
              : code.compute(opcode, in.get(0), in.get(1)));
    } else if (action == Action.Simple.MOVE) {
      walk.assign(target, in.getFirst());
    } else if (action == Action.Simple.SELECT) {
      walk.assign(target, code.select(code.truth(in.get(0)), in.get(1), in.get(2)));
    } else if (action == Action.Simple.HOOK_FAILED) {
      // A fault in the hook's expression has given the batch up.
      walk.assign(target, nodes.ofInt(0));
    } else if (action instanceof Action.Read read) {
      Node value =
          accesses.read(op.operands().getFirst(), in.getFirst(), displacement(op), read.cell());
      if (target != null) {
        premises
            .likelyStrides()
            .apply(target)
            .ifPresent(stride -> value.strideBeforeParking = stride);
      }
      walk.assign(target, value);
    } else if (action instanceof Action.Locate locate) {
      accesses.locate(Objects.requireNonNull(target), locate, in);
    } else if (action instanceof Action.Invoke invoke
        && MeetingBuilder.includes(invoke.operation())) {
      walk.assign(target, meetings.build(invoke.operation(), in));
    } else if (action instanceof Action.Invoke invoke && invoke.operation().isContextual()) {
      walk.assign(target, images.build(invoke.operation(), op.operands().getFirst(), in));
    } else if (action instanceof Action.Invoke invoke) {
      UnitWalk callee = new UnitWalk(routine(invoke.operation()), this, junctions, code);
      walk.assign(target, callee.run((input, _) -> in.get(((Input.Argument) input).index())));
    } else if (action instanceof Action.Keep keep) {
      keeps.add(keep.slot());
      nodes.effect(NodeType.KEEP, Kind.I32, VectorFrame.keptNext(keep.slot()), null, in);
    } else if (action instanceof Action.Runtime call) {
      call(op, call.method(), in, walk);
    } else if (action instanceof Action.Primitive call) {
      walk.assign(target, primitives.build(call.method(), in));
    }
  }

  private void call(Op op, GroupMethod method, List<Node> in, UnitWalk walk) {
    switch (method) {
      // Groups only run side by side in vector code where none can see another's writes.
      case STAND_AT, FENCE -> {}
      // An access through a pointer that scalar code looks up gets the pointer itself as its base.
      case LIMIT, ADDRESS_OF -> walk.assign(op.target(), in.getFirst());
      case COPY -> accesses.copy((int) in.get(0).bits, in.get(1), in.get(2));
      case CLEAR -> accesses.fill(op.operands().getFirst(), in.get(2).bits);
      case ATOMIC_ADD ->
          walk.assign(
              op.target(),
              accesses.addAtomically(op.operands().getFirst(), in.get(0), 0, in.get(1)));
      case ATOMIC_I32, ATOMIC_I64 ->
          walk.assign(
              op.target(),
              accesses.addAtomically(
                  op.operands().get(1),
                  in.get(1),
                  0,
                  signed(in.get(2), atomicOp(op) == AtomicOp.SUB)));
      default -> throw new IllegalArgumentException(method.name());
    }
  }
}
