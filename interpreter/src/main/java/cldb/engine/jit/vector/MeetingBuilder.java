package cldb.engine.jit.vector;

import cldb.engine.builtins.lanes.LaneOperations;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Operation;
import cldb.engine.jit.runtime.GroupField;
import cldb.engine.jit.runtime.VectorCode;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.schedule.Exchange;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Makes the nodes for {@link LaneOperations}, on the boards of the {@link Exchange}. Totals are
 * worked out before the routine runs, so it only reads them. What would fault gives the batch up.
 */
final class MeetingBuilder {
  private static final int WORD = Integer.BYTES;
  private static final int BITS_OF_BYTE = 3;

  private final Simplifier code;
  private final Nodes nodes;
  private final AccessBuilder accesses;
  private final Premises premises;

  /** Whether some work-items may take no part in the round. */
  private final boolean isMasked;

  private final Set<Integer> channels = new TreeSet<>();

  /** By the nodes that read them. */
  private final Map<Node, Exchange.Total> totals = new LinkedHashMap<>();

  MeetingBuilder(Simplifier code, AccessBuilder accesses, Premises premises, boolean isMasked) {
    this.code = code;
    this.nodes = code.nodes;
    this.accesses = accesses;
    this.premises = premises;
    this.isMasked = isMasked;
  }

  static boolean includes(Operation operation) {
    return operation.method().getDeclaringClass() == LaneOperations.class;
  }

  /** Once the graph has lost the nodes that nothing needs. */
  VectorCode.Meetings summary(int[] exits) {
    Set<Exchange.Total> needed = new LinkedHashSet<>();
    totals.forEach(
        (load, total) -> {
          if (load.isUsed) {
            needed.add(total);
          }
        });
    return new VectorCode.Meetings(isMasked, List.copyOf(needed), channels, exits);
  }

  /** 1 in the lanes that take part, of the batch that begins with this work-item. */
  Node takesPart(Node item) {
    return code.apply("AND", code.apply("USHR", activeFrom(item), nodes.lane()), 1);
  }

  /** Gives zero for an operation with no result. */
  Node build(Operation operation, List<Node> in) {
    switch (operation.toString()) {
      case "post" -> post(constant(in.get(0)), in.get(1), in.get(2));
      case "requireAll" -> requireAll(in.getFirst());
      case "read" -> {
        return read(VectorFrame.SHOWN, constant(in.get(0)), in.get(1), _ -> {});
      }
      case "total" -> {
        return total(in);
      }
      case "source" -> {
        return source(in.get(0), in.get(2));
      }
      case "neighbour" -> {
        return neighbour(in.get(0), in.get(1), in.get(2));
      }
      default -> throw new IllegalArgumentException(operation.toString());
    }
    return nodes.ofInt(0);
  }

  private static int constant(Node value) {
    return (int) bitsOf(value);
  }

  private static long bitsOf(Node value) {
    if (!value.isConstant()) {
      throw new Unvectorizable("a collective of a size that is no constant");
    }
    return value.bits;
  }

  /** A batch that is given up posts again, so this needs no undoing. */
  private void post(int channel, Node own, Node bits) {
    channels.add(channel);
    Node board = nodes.input(Kind.I64, VectorFrame.POSTED);
    Node low = code.compute(Opcode.I64_TO_I32, bits);
    Node high;
    if (bits.isWidened()) {
      high =
          bits.opcode == Opcode.I32_TO_I64
              ? code.apply("SHR", low, Integer.SIZE - 1)
              : nodes.ofInt(0);
    } else {
      high = code.compute(Opcode.I64_TO_I32, code.apply("USHR", bits, Integer.SIZE));
    }
    accesses.touchUnlogged(NodeType.STORE, board, cell(channel, 0, own), List.of(low));
    accesses.touchUnlogged(NodeType.STORE, board, cell(channel, 1, own), List.of(high));
  }

  private Node cell(int channel, int half, Node item) {
    long row = Exchange.rowOf(channel, premises.items()) + (long) half * premises.items();
    return code.apply("ADD", code.apply("MUL", item, WORD), row * WORD);
  }

  private Node read(int board, int channel, Node item, Consumer<Node> hearWord) {
    Node low = load(nodes.input(Kind.I64, board), cell(channel, 0, item));
    Node high = load(nodes.input(Kind.I64, board), cell(channel, 1, item));
    hearWord.accept(low);
    hearWord.accept(high);
    return code.join(low, high);
  }

  private Node load(Node base, Node offset) {
    Node load = accesses.touchUnlogged(NodeType.LOAD, base, offset, List.of());
    return nodes.effect(NodeType.PART, Kind.I32, 0, null, List.of(load));
  }

  private Node total(List<Node> in) {
    Exchange.Total total =
        LaneOperations.totalOf(
            constant(in.get(0)),
            constant(in.get(2)),
            constant(in.get(4)),
            constant(in.get(5)),
            bitsOf(in.get(6)));
    Node item = in.get(total.extent() == Exchange.Extent.ALL ? 1 : 3);
    return read(VectorFrame.TOTALS, total.channel(), item, word -> totals.put(word, total));
  }

  private Node source(Node first, Node lane) {
    code.giveUpIf(code.not(exists(first, lane)));
    return requireActive(first, code.apply("ADD", first, lane));
  }

  private Node neighbour(Node first, Node own, Node lane) {
    return requireActive(
        first, code.select(exists(first, lane), code.apply("ADD", first, lane), own));
  }

  private Node exists(Node first, Node lane) {
    Node lanes = nodes.ofInt(premises.subGroupSize());
    if (!premises.isUniform() || premises.items() % premises.subGroupSize() != 0) {
      Node items =
          code.apply(
              "MUL",
              code.apply("MUL", size(GroupField.SIZE_X), size(GroupField.SIZE_Y)),
              size(GroupField.SIZE_Z));
      lanes = code.extreme(NodeType.MIN, lanes, code.apply("SUB", items, first));
    }
    return code.apply("ULT", lane, lanes);
  }

  private Node size(GroupField field) {
    return nodes.input(Kind.I32, VectorFrame.field(field));
  }

  private Node requireActive(Node first, Node source) {
    if (isMasked) {
      boolean shareAWord = premises.subGroupSize() <= Integer.SIZE;
      Node from = shareAWord ? first : code.apply("AND", source, -Integer.SIZE);
      Node bit = code.apply("USHR", activeFrom(from), code.apply("SUB", source, from));
      code.giveUpIf(code.not(code.apply("AND", bit, 1)));
    }
    return source;
  }

  private void requireAll(Node first) {
    for (int lane = 0; isMasked && lane < premises.subGroupSize(); lane += Integer.SIZE) {
      long all = (1L << Math.min(Integer.SIZE, premises.subGroupSize() - lane)) - 1;
      Node absent = code.apply("XOR", activeFrom(code.apply("ADD", first, lane)), -1);
      code.giveUpIf(code.truth(code.apply("AND", absent, nodes.ofInt(all))));
    }
  }

  /** A bit for each of the 32 work-items from a multiple of eight on that takes part. */
  private Node activeFrom(Node item) {
    return load(
        nodes.input(Kind.I64, VectorFrame.SELF),
        code.apply("ADD", code.apply("SHR", item, BITS_OF_BYTE), VectorFrame.ACTIVE));
  }
}
