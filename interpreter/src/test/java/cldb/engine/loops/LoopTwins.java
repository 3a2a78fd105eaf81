package cldb.engine.loops;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Interpreter;
import cldb.engine.exec.LinkedFunction;
import cldb.engine.exec.Monitor;
import cldb.engine.exec.WorkItem;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** Runs a launch with every loop compiled, and its twin in the interpreter, side by side. */
public final class LoopTwins {
  private static final Traps NO_TRAPS = new Traps(Map.of(), Interpreter.NO_CALL);

  private LoopTwins() {}

  private static final class Log implements Monitor {
    final List<String> heard = new ArrayList<>();

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      heard.add(item.id() + " " + item.span() + " " + fault.get().message());
    }

    @Override
    public void print(byte[] text) {
      heard.add(Arrays.toString(text));
    }

    @Override
    public void notice(String message) {}
  }

  /** Compares them after each advance, and gives the number of those. */
  public static long compare(Launch looped, Launch interpreted) {
    Settings settings = new Settings(CheckKind.defaults(), Settings.Tier.INTERPRETER);
    Log ours = new Log();
    Log theirs = new Log();
    Random random = new Random(1);
    long advances = 0;
    try (BoundLaunch one = new BoundLaunch(looped, settings);
        BoundLaunch other = new BoundLaunch(interpreted, settings);
        InterpretedGroup fast = new InterpretedGroup(one, ours);
        InterpretedGroup slow = new InterpretedGroup(other, theirs)) {
      HotLoops loops = new HotLoops(fast, 0);
      for (long group = 0; group < looped.range().groupCount(); group++) {
        fast.begin(group);
        slow.begin(group);
        for (; !fast.isFinished(); advances++) {
          long fuel = 1 + random.nextInt(50_000);
          long before = fast.executed();
          loops.advance(fuel, () -> NO_TRAPS, null);
          assertThat(fast.executed() - before).isBetween(1L, fuel);
          slow.advance(fast.executed() - before);
          assertThat(state(fast)).isEqualTo(state(slow));
        }
      }
    }
    assertThat(ours.heard).isEqualTo(theirs.heard);
    return advances;
  }

  private static List<Object> state(InterpretedGroup group) {
    WorkItem item = group.currentItem();
    List<Object> state = new ArrayList<>(List.of(group.executed(), group.id()));
    for (int pc : group.code().stack(item, item.pc())) {
      LinkedFunction frame = group.code().function(pc);
      state.add(pc);
      for (Register kept : frame.function().kept()) {
        state.add(item.get(frame.slot(kept.index())));
      }
    }
    return state;
  }
}
