package cldb.engine.lockstep;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Kind;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Loop;
import cldb.engine.bytecode.Opcode;
import cldb.engine.bytecode.Register;
import cldb.engine.schedule.Meeting;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The jumps that would take lanes past a few joins, as in {@code if (lane >= gap) t[id] += t[id -
 * gap]}. Such lanes come to those joins too, and do nothing between them, since rounds in which all
 * take part are far quicker.
 */
final class Bypasses {
  /** Where no lane takes the other way, each join on it is a round for nothing. */
  private static final int MOST_JOINS = 6;

  private final Function function;
  private final BitSet joins;
  private final List<Loop> loops;
  private final CodeBuilder out;

  /** At a join, the place of the label that a lane is bound for, or 0 if it goes straight on. */
  private final Register goal;

  /** By the place of the join. */
  private final Map<Integer, Stop> stops = new HashMap<>();

  /**
   * A join at which lanes stop on their way past.
   *
   * @param parting the place of the first jump that leads there
   * @param goals the places of the labels that they are bound for
   */
  private record Stop(Label label, int parting, SortedSet<Integer> goals) {}

  Bypasses(Function function, BitSet joins, List<Loop> loops, CodeBuilder out) {
    this.function = function;
    this.joins = joins;
    this.loops = loops;
    this.out = out;
    goal = out.register(Kind.I32);
  }

  /** Whether the jump from a place to a label is one. None leads into a loop, or out of it. */
  boolean includes(int from, Label label) {
    int to = function.placeOf(label);
    int first = joins.nextSetBit(from + 1);
    if (first < 0 || first > to || joins.get(first, to).cardinality() > MOST_JOINS) {
      return false;
    }
    return function.code().subList(from, to).stream().noneMatch(Bypasses::meets)
        && loops.stream()
            .allMatch(
                loop ->
                    loop.end() < first
                        || loop.start() > joins.previousSetBit(to)
                        || (loop.start() < from && to <= loop.end()));
  }

  private static boolean meets(Instruction instruction) {
    return instruction instanceof Instruction.Barrier
        || (instruction instanceof Instruction.Call call && call.callee().hasBarrier());
  }

  /** Writes the way from a jump to the first join that it passes. */
  void writeWay(int from, Label label) {
    int to = function.placeOf(label);
    for (int join = joins.nextSetBit(from + 1);
        join >= 0 && join < to;
        join = joins.nextSetBit(join + 1)) {
      stops.computeIfAbsent(join, _ -> new Stop(new Label(), from, new TreeSet<>())).goals.add(to);
    }
    out.move(goal, Constant.of(to));
    out.jump(stopAfter(from));
  }

  private Label stopAfter(int place) {
    return Objects.requireNonNull(stops.get(joins.nextSetBit(place + 1))).label;
  }

  /** Comes after the ways to it. Lanes that wait there are shown where they have parted. */
  void writeJoin(int join) {
    Stop stop = stops.get(join);
    Instruction meeting = new Instruction.Barrier(Constant.of(0), Meeting.JOIN);
    out.at(function.sites().get(stop == null ? join : stop.parting));
    if (stop == null) {
      out.add(meeting);
      return;
    }
    out.move(goal, Constant.of(0));
    out.jump(stop.label);
    out.add(stop.label);
    out.add(meeting);
    int nextJoin = joins.nextSetBit(join + 1);
    for (int to : stop.goals) {
      boolean isFurther = nextJoin >= 0 && nextJoin < to;
      Label way = isFurther ? stopAfter(join) : (Label) function.code().get(to);
      Label otherwise = new Label();
      out.branch(out.compute(Opcode.EQ_I32, goal, Constant.of(to)), way, otherwise);
      out.add(otherwise);
    }
  }
}
