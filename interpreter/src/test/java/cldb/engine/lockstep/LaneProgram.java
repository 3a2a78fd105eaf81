package cldb.engine.lockstep;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * A random kernel whose lanes part and join, with a model of it. The model runs a sub-group as a
 * GPU does: one statement at a time, under a mask of the active lanes.
 */
final class LaneProgram {
  private static final int DEPTH = 3;

  private final Random random;
  private final boolean usesMemory;
  private final boolean usesFunctions;
  private final StringBuilder helpers = new StringBuilder();
  private final List<Part> calls = new ArrayList<>();
  private final Part body;

  private record Part(String text, Effect effect) {}

  private interface Effect {
    /** Takes the lanes that jump away out of {@code active}. */
    void run(SubGroup lanes, BitSet active);
  }

  private static final class SubGroup {
    int[] x = {};
    int[] cells = {};
    BitSet continued = new BitSet();
    BitSet returned = new BitSet();

    /** Each active lane computes its new value from the old ones of all. */
    void assign(BitSet active, IntUnaryOperator value) {
      int[] next = x.clone();
      active.stream().forEach(lane -> next[lane] = value.applyAsInt(lane));
      x = next;
    }
  }

  /** Lanes talk through memory with no barrier, through sub-group functions, or both. */
  LaneProgram(long seed, boolean usesMemory, boolean usesFunctions) {
    this.random = new Random(seed);
    this.usesMemory = usesMemory;
    this.usesFunctions = usesFunctions;
    for (int helper = 0; helper < 2; helper++) {
      calls.add(helper("helper" + helper));
    }
    body = block(DEPTH, false, 6);
  }

  String source() {
    return """
        %s
        kernel void test(global uint *out) {
          local uint all[256];
          uint lane = get_sub_group_local_id(), n = get_sub_group_size();
          local uint *cells = all + get_local_linear_id() - lane;
          cells[lane] = 0;
          barrier(CLK_LOCAL_MEM_FENCE);
          uint id = (get_group_id(0) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
          uint x = id * 2654435761u;
          %s
          out[id] = x;
        }
        """
        .formatted(helpers, body.text.replace("return x;", "{ out[id] = x; return; }"));
  }

  /** The results of the sub-group whose first work-item has this id. */
  int[] expected(int firstId, int size) {
    SubGroup lanes = new SubGroup();
    lanes.x = new int[size];
    lanes.cells = new int[size];
    BitSet active = new BitSet();
    active.set(0, size);
    lanes.assign(active, lane -> (firstId + lane) * (int) 2654435761L);
    body.effect.run(lanes, active);
    return lanes.x;
  }

  private Part helper(String name) {
    Part inner = block(DEPTH - 1, false, 2);
    helpers.append(
        "uint %s(uint x, uint lane, uint n, local uint *cells) {\n%s\nreturn x;\n}\n"
            .formatted(name, inner.text));
    return new Part(
        "x = %s(x, lane, n, cells);".formatted(name),
        (lanes, active) -> {
          BitSet returned = (BitSet) lanes.returned.clone();
          inner.effect.run(lanes, (BitSet) active.clone());
          lanes.returned = returned;
        });
  }

  private Part block(int depth, boolean inLoop, int least) {
    List<Part> parts = new ArrayList<>();
    for (int count = least + random.nextInt(3); count > 0; count--) {
      parts.add(statement(depth, inLoop));
    }
    return new Part(
        parts.stream().map(Part::text).collect(Collectors.joining("\n")),
        (lanes, active) -> parts.forEach(part -> part.effect.run(lanes, active)));
  }

  private Part statement(int depth, boolean inLoop) {
    int choice = random.nextInt(depth == 0 ? 7 : 12);
    return switch (choice) {
      case 0 -> jump(inLoop);
      case 1 -> calls.isEmpty() ? exchange() : calls.get(random.nextInt(calls.size()));
      case 7, 8, 9 -> branch(depth, inLoop);
      case 10, 11 -> loop(depth);
      default -> exchange();
    };
  }

  private Part exchange() {
    return usesMemory && (!usesFunctions || random.nextBoolean()) ? access() : function();
  }

  private Part access() {
    int distance = random.nextInt(5);
    if (random.nextInt(3) == 0) {
      return addFromNeighbour(random.nextBoolean() ? distance : -distance);
    }
    if (random.nextBoolean()) {
      return new Part(
          "cells[lane] = x;",
          (lanes, active) -> active.stream().forEach(lane -> lanes.cells[lane] = lanes.x[lane]));
    }
    return new Part(
        "x = x * 31 + cells[(lane + %d) %% n];".formatted(distance),
        (lanes, active) ->
            lanes.assign(
                active,
                lane -> lanes.x[lane] * 31 + lanes.cells[(lane + distance) % lanes.x.length]));
  }

  private static Part addFromNeighbour(int distance) {
    return new Part(
        "if (lane + %1$d < n) cells[lane] += x + cells[lane + %1$d];".formatted(distance),
        (lanes, active) -> {
          int[] old = lanes.cells.clone();
          active.stream()
              .filter(lane -> lane + distance >= 0 && lane + distance < old.length)
              .forEach(lane -> lanes.cells[lane] += lanes.x[lane] + old[lane + distance]);
        });
  }

  private interface Answer {
    int of(int[] x, BitSet active, int lane);
  }

  private Part function() {
    return switch (random.nextInt(8)) {
      case 0 ->
          mix(
              "sub_group_non_uniform_reduce_add(x)",
              (x, on, _) -> fold(x, on, 0, x.length, Integer::sum));
      case 1 ->
          mix(
              "sub_group_non_uniform_scan_exclusive_xor(x)",
              (x, on, lane) -> fold(x, on, 0, lane, (a, b) -> a ^ b));
      case 2 ->
          mix(
              "sub_group_non_uniform_scan_inclusive_add(x)",
              (x, on, lane) -> fold(x, on, 0, lane + 1, Integer::sum));
      case 3 ->
          mix(
              "sub_group_clustered_reduce_or(x, 4)",
              (x, on, lane) -> fold(x, on, lane & -4, (lane & -4) + 4, (a, b) -> a | b));
      case 4 -> mix("sub_group_broadcast_first(x)", (x, on, _) -> x[on.nextSetBit(0)]);
      case 5 ->
          mix(
              "sub_group_shuffle(x, sub_group_ballot_find_msb(sub_group_ballot(1)))",
              (x, on, _) -> x[on.length() - 1]);
      case 6 -> mix("sub_group_elect()", (_, on, lane) -> lane == on.nextSetBit(0) ? 1 : 0);
      default ->
          mix(
              "sub_group_ballot_exclusive_scan(sub_group_ballot(x & 64))",
              (x, on, lane) ->
                  (int) on.stream().filter(other -> other < lane && (x[other] & 64) != 0).count());
    };
  }

  private static int fold(int[] x, BitSet active, int from, int to, IntBinaryOperator operator) {
    return active.stream()
        .filter(lane -> lane >= from && lane < to)
        .map(lane -> x[lane])
        .reduce(0, operator);
  }

  private static Part mix(String call, Answer answer) {
    return new Part(
        "x = x * 31 + " + call + ";",
        (lanes, active) ->
            lanes.assign(active, lane -> lanes.x[lane] * 31 + answer.of(lanes.x, active, lane)));
  }

  /** Takes the lanes in which none of these bits is set out of {@code active}. */
  private static BitSet split(SubGroup lanes, BitSet active, int bits) {
    BitSet taken = new BitSet();
    active.stream().filter(lane -> (lanes.x[lane] & bits) == 0).forEach(taken::set);
    active.andNot(taken);
    return taken;
  }

  private Part jump(boolean inLoop) {
    int bits = 7 << random.nextInt(20);
    String jump = List.of("return x", "break", "continue").get(inLoop ? random.nextInt(3) : 0);
    return new Part(
        "if (!(x & %d)) %s;".formatted(bits, jump),
        (lanes, active) -> {
          BitSet taken = split(lanes, active, bits);
          if (!jump.equals("break")) {
            (jump.equals("continue") ? lanes.continued : lanes.returned).or(taken);
          }
        });
  }

  /** No device promises which of two ways goes first, so memory is used in only one. */
  private Part branch(int depth, boolean inLoop) {
    int one = 1 << random.nextInt(24);
    int other = 1 << random.nextInt(24);
    Part then = block(depth - 1, inLoop, 1);
    Part otherwise = usesMemory ? withoutMemory(inLoop) : block(depth - 1, inLoop, 0);
    String form =
        List.of(
                "if (!(x & (%d | %d))) {\n%s\n} else {\n%s\n}",
                "if (!(x & %d) && !(x & %d)) {\n%s\n} else {\n%s\n}",
                "if (x & %1$d || x & %2$d) {\n%4$s\n} else {\n%3$s\n}")
            .get(random.nextInt(3));
    return new Part(
        form.formatted(one, other, then.text, otherwise.text),
        (lanes, active) -> {
          BitSet taken = split(lanes, active, one | other);
          then.effect.run(lanes, taken);
          otherwise.effect.run(lanes, active);
          active.or(taken);
        });
  }

  private Part withoutMemory(boolean inLoop) {
    return switch (random.nextInt(3)) {
      case 0 -> jump(inLoop);
      case 1 -> mix("lane", (_, _, lane) -> lane);
      default -> new Part("", (_, _) -> {});
    };
  }

  private Part loop(int depth) {
    int shift = random.nextInt(24);
    Part inner = block(depth - 1, true, 1);
    boolean testsFirst = random.nextBoolean();
    String form =
        testsFirst
            ? "for (uint left = x >> %d & 3; left > 0; left--) {\n%s\n}"
            : "{ int left = x >> %d & 3; do {\n%s\n} while (left-- > 0); }";
    return new Part(
        form.formatted(shift, inner.text),
        (lanes, active) -> {
          int[] start = lanes.x;
          BitSet outerContinued = lanes.continued;
          BitSet outerReturned = lanes.returned;
          lanes.returned = new BitSet();
          BitSet looping = (BitSet) active.clone();
          for (int turn = testsFirst ? 1 : 0; turn <= 3; turn++) {
            for (int lane = 0; lane < start.length; lane++) {
              looping.set(lane, looping.get(lane) && (start[lane] >>> shift & 3) >= turn);
            }
            lanes.continued = new BitSet();
            inner.effect.run(lanes, looping);
            looping.or(lanes.continued);
          }
          active.andNot(lanes.returned);
          outerReturned.or(lanes.returned);
          lanes.continued = outerContinued;
          lanes.returned = outerReturned;
        });
  }
}
