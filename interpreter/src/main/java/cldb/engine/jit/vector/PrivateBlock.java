package cldb.engine.jit.vector;

import cldb.engine.bytecode.Cell;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Opcode;
import cldb.engine.jit.runtime.VectorFrame;
import cldb.engine.memory.Allocation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The private variables of a batch. Each word of a work-item's block is a vector here, so lanes
 * that use the same element of an array read it with one instruction. A word that was stored at a
 * constant place is not loaded again, and one that nobody can load is not stored. So an array that
 * only unrolled loops use becomes registers.
 *
 * <p>With no barriers the block lies in the frame. Otherwise it takes the place of the work-items'
 * own blocks, as {@code WovenBlocks} says.
 */
final class PrivateBlock {
  private static final int WORD = Integer.BYTES;
  private static final int MAX_WORDS = VectorFrame.WORKING_BYTES / 2 / (WORD * VectorFrame.LANES);

  /** A longer variable is filled by a loop. */
  private static final int MAX_WORDS_SPELT_OUT = 128;

  private final Simplifier code;
  private final Nodes nodes;
  private final AccessBuilder accesses;

  private final Premises premises;

  /** For a kernel with barriers, the place in its group of the batch's first work-item. */
  private @Nullable Node firstItem;

  /** By word, the store that was built last, unless a later one may have gone there too. */
  private final NavigableMap<Integer, Node> latest = new TreeMap<>();

  private final Map<Node, Integer> wordsOfStores = new HashMap<>();
  private final Set<Node> overwritten = new HashSet<>();
  private final BitSet loaded = new BitSet();

  /** The words that have been loaded since their latest store. */
  private final BitSet seen = new BitSet();

  private int words;

  PrivateBlock(Simplifier code, AccessBuilder accesses, Premises premises) {
    this.code = code;
    this.nodes = code.nodes;
    this.accesses = accesses;
    this.premises = premises;
  }

  void beginAt(Node item) {
    firstItem = item;
  }

  /** The bytes up to the last that are used. */
  int size() {
    return words * WORD * VectorFrame.LANES;
  }

  Set<Node> unreadStores() {
    Set<Node> unread = new HashSet<>(overwritten);
    wordsOfStores.forEach(
        (store, word) -> {
          if (!loaded.get(word) && !premises.hasBarriers()) {
            unread.add(store);
          }
        });
    return unread;
  }

  Node read(Allocation variable, Node offset, Cell cell) {
    Node place = place(variable, offset, cell);
    Node word = load(variable, place);
    return switch (cell) {
      case I8 -> code.compute(Opcode.SIGN_EXTEND_8, code.apply("USHR", word, shift(place)));
      case U8 -> code.compute(Opcode.ZERO_EXTEND_8, code.apply("USHR", word, shift(place)));
      case I16 -> code.compute(Opcode.SIGN_EXTEND_16, code.apply("USHR", word, shift(place)));
      case U16 -> code.compute(Opcode.ZERO_EXTEND_16, code.apply("USHR", word, shift(place)));
      case I32 -> word;
      case F32 -> code.compute(Opcode.F32_FROM_BITS, word);
      case I64, F64 -> {
        Node bits = code.join(word, load(variable, code.apply("ADD", place, WORD)));
        yield cell == Cell.F64 ? code.compute(Opcode.F64_FROM_BITS, bits) : bits;
      }
    };
  }

  void write(Allocation variable, Node offset, Cell cell, Node value) {
    Node place = place(variable, offset, cell);
    if (cell.size() < WORD) {
      Node ones = code.apply("SHL", nodes.ofInt((1L << cell.size() * Byte.SIZE) - 1), shift(place));
      Node others = code.apply("AND", load(variable, place), code.apply("XOR", ones, -1));
      store(
          variable,
          place,
          code.apply(
              "OR", others, code.apply("AND", code.apply("SHL", value, shift(place)), ones)));
    } else if (cell.size() == WORD) {
      store(variable, place, cell == Cell.F32 ? code.compute(Opcode.F32_TO_BITS, value) : value);
    } else {
      Node bits = cell == Cell.F64 ? code.compute(Opcode.F64_TO_BITS, value) : value;
      store(variable, place, code.compute(Opcode.I64_TO_I32, bits));
      store(
          variable,
          code.apply("ADD", place, WORD),
          code.compute(Opcode.I64_TO_I32, code.apply("USHR", bits, Integer.SIZE)));
    }
  }

  void fill(Allocation variable, Node word) {
    long end = variable.origin() + variable.size();
    int first = (int) Math.ceilDiv(variable.origin(), WORD);
    int last = (int) (end / WORD);
    boolean loops = last - first > MAX_WORDS_SPELT_OUT && !premises.hasBarriers();
    for (long at = variable.origin(); at < end; ) {
      boolean isWord = at % WORD == 0 && at + WORD <= end;
      if (isWord && loops) {
        latest.subMap(first, last).clear();
        nodes.effect(
            NodeType.FILL,
            Kind.I32,
            0,
            null,
            List.of(nodes.ofLong(inFrame(first)), nodes.ofLong(inFrame(last)), word));
      } else {
        write(variable, nodes.ofLong(at - variable.origin()), isWord ? Cell.I32 : Cell.U8, word);
      }
      at = !isWord ? at + 1 : loops ? (long) last * WORD : at + WORD;
    }
    use(variable);
  }

  private void use(Allocation variable) {
    words = Math.max(words, end(variable));
    if (words > MAX_WORDS) {
      throw new Unvectorizable("too much private memory");
    }
  }

  /** The offset in a work-item's block. No cell may lie across words. */
  private Node place(Allocation variable, Node offset, Cell cell) {
    use(variable);
    Node place = code.apply("ADD", code.compute(Opcode.I64_TO_I32, offset), variable.origin());
    code.giveUpIf(code.truth(code.apply("AND", place, Math.min(WORD, cell.size()) - 1)));
    return place;
  }

  private Node shift(Node place) {
    return code.apply("MUL", code.apply("AND", place, WORD - 1), Byte.SIZE);
  }

  private Node load(Allocation variable, Node place) {
    boolean isFixed = isFixed(variable, place);
    int first = isFixed ? (int) place.bits / WORD : first(variable);
    Node store = isFixed ? latest.get(first) : null;
    if (store != null && nodes.isFresh(store)) {
      return store.in(MemoryAccess.FIRST_VALUE);
    }
    loaded.set(first, isFixed ? first + 1 : end(variable));
    seen.set(first, isFixed ? first + 1 : end(variable));
    return nodes.effect(
        NodeType.PART, Kind.I32, 0, null, List.of(touch(NodeType.LOAD, place, List.of())));
  }

  private void store(Allocation variable, Node place, Node value) {
    Node store = touch(NodeType.STORE, place, List.of(value));
    if (!isFixed(variable, place)) {
      latest.subMap(first(variable), end(variable)).clear();
      return;
    }
    int word = (int) place.bits / WORD;
    Node before = latest.put(word, store);
    if (before != null && before.block == store.block && !seen.get(word)) {
      overwritten.add(before);
    }
    seen.clear(word);
    wordsOfStores.put(store, word);
  }

  /** A constant place outside the variable comes after a test that always fails. */
  private static boolean isFixed(Allocation variable, Node place) {
    return place.isConstant() && variable.contains(place.bits - variable.origin(), 1);
  }

  private Node touch(NodeType type, Node place, List<Node> values) {
    Node start =
        place.zeros >= Integer.numberOfTrailingZeros(WORD)
            ? place
            : code.apply("AND", place, -WORD);
    Node offset =
        code.apply(
            "ADD",
            code.apply("MUL", nodes.lane(), WORD),
            code.apply("MUL", start, VectorFrame.LANES));
    Node block =
        firstItem == null
            ? code.apply("ADD", nodes.input(Kind.I64, VectorFrame.SELF), VectorFrame.FREE)
            : code.apply(
                "ADD",
                nodes.input(Kind.I64, VectorFrame.PRIVATE_BLOCKS),
                code.apply("MUL", code.widen(firstItem), premises.privateSize()));
    return accesses.touchPrivate(type, block, offset, values);
  }

  private static long inFrame(long word) {
    return VectorFrame.FREE + word * WORD * VectorFrame.LANES;
  }

  private static int first(Allocation variable) {
    return (int) (variable.origin() / WORD);
  }

  private static int end(Allocation variable) {
    return (int) Math.ceilDiv(variable.origin() + variable.size(), WORD);
  }
}
