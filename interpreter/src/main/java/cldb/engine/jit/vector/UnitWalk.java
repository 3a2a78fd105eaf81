package cldb.engine.jit.vector;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Operand;
import cldb.engine.bytecode.Register;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Op;
import cldb.engine.jit.vector.Junctions.Arrival;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Adds one copy of a unit to a graph: a region, or a routine that it calls. */
final class UnitWalk {
  private final UnitFlow flow;
  private final Simplifier code;
  private final Nodes nodes;
  private final Junctions junctions;
  private final OpBuilder ops;
  private final @Nullable Node[] values;
  private final int outerLoops;
  private final Map<Block, List<Arrival>> arrivals = new HashMap<>();
  private final Map<Block, OpenLoop> loops = new HashMap<>();

  /** How many loops of the graph the blocks of a loop lie in. One that is unrolled adds none. */
  private final Map<UnitFlow.Loop, Integer> depths = new HashMap<>();

  private final List<Arrival> returns = new ArrayList<>();

  /** The registers are those that change in it, each with a phi. */
  private record OpenLoop(VectorBlock head, List<Register> registers, List<Arrival> waysBack) {}

  UnitWalk(UnitFlow flow, OpBuilder ops, Junctions junctions, Simplifier code) {
    this.flow = flow;
    this.ops = ops;
    this.junctions = junctions;
    this.code = code;
    nodes = code.nodes;
    values = new Node[flow.unit.registerCount()];
    outerLoops = nodes.block.loopDepth;
  }

  /** Goes on after the unit, and gives what it returns. */
  Node run(BiFunction<Input, Kind, Node> inputs) {
    if (flow.order.isEmpty()) {
      throw new Unvectorizable("every way needs scalar code");
    }
    Block entry = flow.order.getFirst();
    for (Register register : flow.liveAt(entry)) {
      Input input = flow.unit.inputs.get(register);
      values[register.index()] = input == null ? null : inputs.apply(input, register.kind());
    }
    arrivals.put(entry, List.of(new Arrival(nodes.block, read(flow.liveAt(entry)))));
    walk(flow.order, null);
    if (returns.isEmpty()) {
      throw new Unvectorizable("it never ends");
    }
    return junctions.merge(returns).getFirst();
  }

  Node read(Operand operand) {
    Node value = operand instanceof Register register ? values[register.index()] : null;
    return value != null
        ? value
        : nodes.constant(
            operand.kind(), operand instanceof Constant constant ? constant.bits() : 0);
  }

  List<Node> read(List<? extends Operand> operands) {
    List<Node> read = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      read.add(read(operand));
    }
    return read;
  }

  void assign(@Nullable Register register, Node value) {
    if (register != null) {
      values[register.index()] = value;
    }
  }

  private void walk(List<Block> blocks, UnitFlow.@Nullable Loop within) {
    for (Block block : blocks) {
      UnitFlow.Loop loop = flow.loopOf(block);
      if (loop == within && enter(block)) {
        build(block);
      } else if (loop != null && loop.head == block && loop.outer == within) {
        walk(loop);
      }
    }
  }

  /** Unrolls the turns that are worth it, and makes a loop of any that are left. */
  private void walk(UnitFlow.Loop loop) {
    if (!enter(loop.head)) {
      return;
    }
    depths.put(loop, nodes.block.loopDepth);
    for (int copies = Unrolling.copies(flow, loop, this, ops);
        copies > 0 && nodes.count < Unrolling.MAX_NODES;
        copies--) {
      walkTurn(loop);
      if (!enter(loop.head)) {
        return;
      }
    }

    OpenLoop open = new OpenLoop(junctions.openLoop(), new ArrayList<>(), new ArrayList<>());
    loops.put(loop.head, open);
    depths.put(loop, open.head.loopDepth);
    for (Register register : flow.liveAt(loop.head)) {
      if (loop.assigned.get(register.index())) {
        open.registers.add(register);
        assign(register, nodes.phi(open.head, List.of(read(register))));
      }
    }
    walkTurn(loop);
    loops.remove(loop.head);
    junctions.closeLoop(open.head, open.waysBack);
  }

  private void walkTurn(UnitFlow.Loop loop) {
    build(loop.head);
    walk(loop.blocks.subList(1, loop.blocks.size()), loop);
  }

  /** False if no way has come there. */
  private boolean enter(Block block) {
    List<Arrival> ways = arrivals.remove(block);
    if (ways == null) {
      return false;
    }
    List<Register> live = flow.liveAt(block);
    List<Node> merged = junctions.merge(ways);
    for (int at = 0; at < live.size(); at++) {
      assign(live.get(at), merged.get(at));
    }
    return true;
  }

  private void build(Block block) {
    ops.build(block.ops.subList(0, block.ops.size() - 1), this);
    leave(block);
  }

  private void leave(Block block) {
    Op exit = block.exit();
    if (exit.action() == Action.Simple.RETURN) {
      returns.add(new Arrival(nodes.block, read(exit.operands())));
      return;
    }
    List<Node> conditions = new ArrayList<>();
    if (exit.action() instanceof Action.Switch cases) {
      for (int key : cases.keys()) {
        conditions.add(code.apply("EQ", read(exit.operands().getFirst()), key));
      }
    } else if (exit.action() == Action.Simple.BRANCH) {
      conditions.add(code.truth(read(exit.operands().getFirst())));
    }
    choose(block, conditions);
  }

  /** Goes to the first successor whose condition holds, or else to the last. */
  private void choose(Block block, List<Node> conditions) {
    int last = conditions.size();
    while (flow.isLeftOut(block.successors.get(last))) {
      last--;
    }
    for (int at = 0; at < last; at++) {
      Node condition = conditions.get(at);
      Block successor = block.successors.get(at);
      if (flow.isLeftOut(successor)) {
        code.giveUpIf(condition);
      } else if (condition.isConstant(1)) {
        goOn(block, successor, false);
        return;
      } else if (!condition.isConstant(0)) {
        VectorBlock branch = nodes.block;
        branch.condition = condition;
        goOn(block, successor, true);
        if (at + 1 == conditions.size()) {
          goOn(block, block.successors.getLast(), true);
          return;
        }
        nodes.block = junctions.wayFrom(branch, branch.loopDepth, List.of()).from();
      }
    }
    if (last < conditions.size()) {
      code.giveUpIf(code.not(conditions.get(last)));
    }
    goOn(block, block.successors.get(last), false);
  }

  private void goOn(Block from, Block to, boolean branches) {
    OpenLoop loop = loops.get(to);
    List<Node> brought = read(loop == null ? flow.liveAt(to) : loop.registers);
    UnitFlow.Loop around = flow.loopOf(to);
    boolean entersLoop = around != null && around.head == to && !flow.goesBack(from, to);
    int depth =
        depths.getOrDefault(around != null && entersLoop ? around.outer : around, outerLoops);
    Arrival arrival =
        branches || depth < nodes.block.loopDepth
            ? junctions.wayFrom(nodes.block, depth, brought)
            : new Arrival(nodes.block, brought);
    (loop == null ? arrivals.computeIfAbsent(to, _ -> new ArrayList<>()) : loop.waysBack)
        .add(arrival);
  }
}
