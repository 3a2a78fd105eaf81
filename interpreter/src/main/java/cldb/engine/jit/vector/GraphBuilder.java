package cldb.engine.jit.vector;

import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Kind;
import cldb.engine.jit.graph.Action;
import cldb.engine.jit.graph.Block;
import cldb.engine.jit.graph.Input;
import cldb.engine.jit.graph.Unit;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.memory.NdRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes a region's graph: a loop that takes one batch of neighbours in a row after another, and
 * goes on to the next row where one ends. With no barriers it goes on to the next group too. {@link
 * UnitWalk} fills in its body.
 */
public final class GraphBuilder {
  /** Finding where lanes part takes time that grows with the square of this. */
  private static final int MAX_BLOCKS = 4000;

  /** Where a lane goes on that takes no part. */
  private static final int NO_REGION = -1;

  private final Premises premises;
  private final Nodes nodes = new Nodes();
  private final Simplifier code = new Simplifier(nodes);
  private final Junctions junctions = new Junctions(code);
  private final AccessBuilder accesses;

  /** The fields that differ between batches, for the first lane. */
  private final Map<GroupField, Node> position = new LinkedHashMap<>();

  private final boolean isMasked;

  private GraphBuilder(Premises premises, boolean isMasked) {
    this.isMasked = isMasked;
    this.premises = premises;
    accesses = new AccessBuilder(code, premises);
  }

  /**
   * Throws {@link Unvectorizable} if the region has no vector form.
   *
   * @param endsAlike whether all work-items go on to the same region
   * @param mayLackSome whether some work-items may take no part in the round
   */
  public static VectorGraph build(
      Unit region, boolean endsAlike, boolean mayLackSome, Premises premises) {
    boolean isMasked =
        mayLackSome
            && (premises.localSize().getFirst() | premises.subGroupSize()) % VectorFrame.LANES == 0;
    return new GraphBuilder(premises, isMasked)
        .build(region, endsAlike ? new int[0] : exitsOf(region));
  }

  private static int[] exitsOf(Unit region) {
    int[] exits =
        region.blocks.stream()
            .map(Block::exit)
            .filter(exit -> exit.action() == Action.Simple.RETURN)
            .mapToInt(exit -> (int) ((Constant) exit.operands().getFirst()).bits())
            .distinct()
            .toArray();
    if (exits.length > VectorFrame.MAX_EXITS) {
      throw new Unvectorizable("too many ways on");
    }
    return exits;
  }

  private VectorGraph build(Unit region, int[] exits) {
    MeetingBuilder meetings = new MeetingBuilder(code, accesses, premises, isMasked);
    OpBuilder ops = new OpBuilder(code, junctions, accesses, meetings, premises);
    VectorBlock head = junctions.openLoop();
    position(head, GroupField.LOCAL_X, longestRow(0) - VectorFrame.LANES).zeros =
        Integer.numberOfTrailingZeros(VectorFrame.LANES);
    position(head, GroupField.LOCAL_Y, longestRow(1) - 1);
    position(head, GroupField.LOCAL_Z, longestRow(2) - 1);
    position(
        head,
        GroupField.ROW_START,
        premises.localSize().isEmpty()
            ? NdRange.MAX_GROUP_SIZE
            : longestRow(0) * (longestRow(1) * longestRow(2) - 1));
    position(head, GroupField.GROUP_X, (int) Premises.SMALL_ID);
    position(head, GroupField.FIRST_X, (int) Premises.SMALL_ID).zeros =
        premises.hasAlignedIds() ? Integer.numberOfTrailingZeros(VectorFrame.LANES) : 0;
    position.values().forEach(phi -> phi.firstZeros = phi.zeros);
    Node firstItem =
        code.apply(
            "ADD",
            Objects.requireNonNull(position.get(GroupField.ROW_START)),
            Objects.requireNonNull(position.get(GroupField.LOCAL_X)));
    if (premises.hasBarriers()) {
      accesses.privateBlock.beginAt(firstItem);
    }
    premises
        .arguments()
        .forEach(
            (register, argument) ->
                accesses.origins.noteStartOf(
                    input(Objects.requireNonNull(region.inputs.get(register)), Kind.I64),
                    argument));
    UnitFlow flow = new UnitFlow(region, OpBuilder::isSupported);
    List<Node> result =
        junctions.either(
            isMasked ? meetings.takesPart(firstItem) : nodes.ofInt(1),
            () -> List.of(new UnitWalk(flow, ops, junctions, code).run(this::input)),
            () -> List.of(nodes.ofInt(NO_REGION)));
    nodes.effect(NodeType.END_BATCH, Kind.I32, 0, null, result);
    List<Node> next = nextPosition();
    junctions.closeLoop(head, List.of(new Junctions.Arrival(nodes.block, next)));

    List<VectorBlock> blocks = junctions.inOrder();
    if (blocks.size() > MAX_BLOCKS) {
      throw new Unvectorizable("too many branches");
    }
    dropUnneeded(blocks, accesses.privateBlock.unreadStores());
    Divergence.find(blocks);
    return new VectorGraph(
        blocks,
        nodes.count,
        accesses.privateBlock.size(),
        ops.keeps.stream().mapToInt(Integer::intValue).toArray(),
        meetings.summary(exits),
        accesses.origins.hasGuessed);
  }

  private static void dropUnneeded(List<VectorBlock> blocks, Set<Node> unreadStores) {
    Deque<Node> open = new ArrayDeque<>();
    for (VectorBlock block : blocks) {
      for (Node node : block.nodes) {
        if (node.type.isEffect()
            && node.type != NodeType.LOAD
            && node.type != NodeType.PART
            && !unreadStores.contains(node)) {
          open.add(node);
        }
      }
      if (block.condition != null) {
        block.condition.isUsed = true;
        open.add(block.condition);
      }
    }
    BitSet needed = new BitSet();
    while (!open.isEmpty()) {
      Node node = open.pop();
      if (!needed.get(node.number)) {
        needed.set(node.number);
        for (Node operand : node.in) {
          operand.isUsed = true;
          open.add(operand);
        }
      }
    }
    Predicate<Node> isUnneeded = node -> !needed.get(node.number);
    for (VectorBlock block : blocks) {
      block.phis.removeIf(isUnneeded);
      block.nodes.removeIf(isUnneeded);
    }
  }

  private int longestRow(int dimension) {
    return premises.localSize().isEmpty()
        ? NdRange.MAX_GROUP_SIZE
        : premises.localSize().get(dimension);
  }

  private Node position(VectorBlock head, GroupField field, int most) {
    Node phi = nodes.phi(head, List.of(nodes.input(Kind.I32, VectorFrame.field(field))));
    position.put(field, phi);
    return Intervals.bound(phi, 0, Math.max(0, most));
  }

  private List<Node> nextPosition() {
    List<Node> now = List.copyOf(position.values());
    List<Node> inRow = new ArrayList<>(now);
    inRow.set(0, code.apply("ADD", now.get(0), VectorFrame.LANES));
    // A group with barriers ends its batches, so one of a single row has no other to go on to.
    return now.get(3).max == 0
        ? inRow
        : junctions.either(
            code.apply("NE", inRow.getFirst(), size(GroupField.SIZE_X)),
            () -> inRow,
            () -> nextRow(now));
  }

  private List<Node> nextRow(List<Node> now) {
    Node zero = nodes.ofInt(0);
    Node y = code.apply("ADD", now.get(1), 1);
    Node endsLayer = code.apply("EQ", y, size(GroupField.SIZE_Y));
    Node z = code.apply("ADD", now.get(2), endsLayer);
    Node endsGroup = premises.hasBarriers() ? zero : code.apply("EQ", z, size(GroupField.SIZE_Z));
    return List.of(
        zero,
        code.select(endsLayer, zero, y),
        code.select(endsGroup, zero, z),
        code.select(endsGroup, zero, code.apply("ADD", now.get(3), size(GroupField.SIZE_X))),
        code.apply("ADD", now.get(4), endsGroup),
        code.apply("ADD", now.get(5), code.apply("MUL", size(GroupField.SIZE_X), endsGroup)));
  }

  private Node size(GroupField field) {
    return Intervals.bound(
        nodes.input(Kind.I32, VectorFrame.field(field)), 1, NdRange.MAX_GROUP_SIZE);
  }

  private Node input(Input input, Kind kind) {
    if (input instanceof Input.Invariant invariant) {
      Long known = premises.constants().get(invariant.slot());
      return known != null
          ? nodes.constant(kind, known)
          : nodes.input(kind, VectorFrame.invariant(invariant.slot()));
    }
    if (input instanceof Input.Kept kept) {
      return nodes.input(kind, VectorFrame.kept(kept.slot()));
    }
    GroupField field = ((Input.Field) input).field();
    Node value =
        switch (field) {
          case SIZE_X, SIZE_Y, SIZE_Z -> size(field);
          case GROUP_Y, GROUP_Z, FIRST_Y, FIRST_Z ->
              Intervals.bound(
                  nodes.input(Kind.I32, VectorFrame.field(field)), 0, Premises.SMALL_ID);
          case PARKING_BASE -> nodes.input(kind, VectorFrame.field(field));
          default -> Objects.requireNonNull(position.get(field));
        };
    value = value.max == 0 ? nodes.ofInt(0) : value;
    return Input.isLocalX(input)
        ? code.apply("ADD", value, nodes.lane())
        : kind == Kind.I64 ? code.widen(value) : value;
  }
}
