package cldb.engine.lockstep;

import cldb.engine.bytecode.CodeBuilder;
import cldb.engine.bytecode.Constant;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Instructions;
import cldb.engine.bytecode.Label;
import cldb.engine.bytecode.Site;
import cldb.engine.bytecode.Statement;
import cldb.engine.schedule.Meeting;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * An {@code if} around one statement with a join in its middle, as in {@code if (lane >= gap) t[id]
 * += t[id - gap]}. The lanes that skip the statement come to that join too, since rounds in which
 * all take part are far quicker.
 *
 * @param branch where the lanes part
 * @param meeting where they come together for the join
 */
record ShortIf(int branch, Instruction.Branch test, Site site, Label meeting) {
  /** The one that has this join, and no other. */
  static Optional<ShortIf> around(int join, Function function, BitSet joins) {
    List<Instruction> code = function.code();
    int start = join;
    while (start > 0 && !(code.get(start) instanceof Label)) {
      start--;
    }
    int end = join + 1;
    while (end < code.size() && !(code.get(end) instanceof Label)) {
      end++;
    }
    if (start == 0
        || end == code.size()
        || !(code.get(start - 1) instanceof Instruction.Branch test)
        || !List.of(test.ifTrue(), test.ifFalse()).equals(List.of(code.get(start), code.get(end)))
        || joins.get(start, end).cardinality() > 1
        || join == start + 1
        || !(code.get(start + 1) instanceof Statement)
        || !code.subList(start + 2, end).stream().allMatch(step -> isPlain(step, test))
        || code.stream().filter(step -> leadsTo(step, test.ifTrue())).count() > 1) {
      return Optional.empty();
    }
    return Optional.of(new ShortIf(start - 1, test, function.sites().get(start - 1), new Label()));
  }

  private static boolean isPlain(Instruction step, Instruction.Branch test) {
    return switch (step) {
      case Statement _, Instruction.Call _, Instruction.Barrier _ -> false;
      case Instruction.Terminator _ -> step.equals(new Instruction.Jump(test.ifFalse()));
      default -> !Instructions.targets(step).contains(test.condition());
    };
  }

  private static boolean leadsTo(Instruction step, Label label) {
    return step instanceof Instruction.Terminator jump
        && Instructions.destinations(jump).contains(label);
  }

  Instruction.Branch toMeeting() {
    return new Instruction.Branch(test.condition(), test.ifTrue(), meeting);
  }

  /** Lanes that wait here are shown at the {@code if}, which holds for all of them. */
  void writeJoin(CodeBuilder out) {
    Label rest = new Label();
    out.at(site);
    out.jump(meeting);
    out.add(meeting);
    out.add(new Instruction.Barrier(Constant.of(0), Meeting.JOIN));
    out.add(new Instruction.Branch(test.condition(), rest, test.ifFalse()));
    out.add(rest);
  }
}
