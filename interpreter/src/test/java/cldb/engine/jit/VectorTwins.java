package cldb.engine.jit;

import static org.assertj.core.api.Assertions.assertThat;

import cldb.engine.Argument;
import cldb.engine.Launch;
import cldb.engine.Settings;
import cldb.engine.exec.BoundLaunch;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Interpreter;
import cldb.engine.exec.Monitor;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.Spots;
import cldb.engine.jit.runtime.CompiledGroup;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Runs two launches that are alike, one in the interpreter and one in vector code. */
public final class VectorTwins {
  private static final Settings SETTINGS =
      new Settings(CheckKind.defaults(), Settings.Tier.VECTOR).without(Spots.KINDS);

  private VectorTwins() {}

  /** Hears every fault and print, in order. */
  private static final class Listener implements Monitor {
    final List<String> heard = new ArrayList<>();

    @Override
    public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
      heard.add(item.id() + " " + kind + " " + item.span());
    }

    @Override
    public void print(byte[] text) {
      heard.add(new String(text, StandardCharsets.UTF_8));
    }

    @Override
    public void notice(String message) {
      heard.add(message);
    }
  }

  /** Gives how often a work-item has run a region in vector code. */
  public static long compare(Launch interpreted, Launch vectorized, String description) {
    Listener expected = new Listener();
    try (BoundLaunch bound = new BoundLaunch(interpreted, SETTINGS);
        GroupRunner runner = new InterpretedGroup(bound, expected)) {
      runner.run(0, bound.range().groupCount());
    }
    Listener actual = new Listener();
    long count;
    try (BoundLaunch bound = new BoundLaunch(vectorized, SETTINGS);
        GroupRunner runner =
            CompiledKernel.of(bound, Variant.PLAIN, _ -> {}).orElseThrow().runner(bound, actual)) {
      runner.run(0, bound.range().groupCount());
      count = ((CompiledGroup) runner).vectorized();
    }
    assertThat(actual.heard).as(description).isEqualTo(expected.heard);
    for (int index = 0; index < interpreted.arguments().size(); index++) {
      assertThat(words(vectorized.arguments().get(index)))
          .as("argument %d of %s", index, description)
          .isEqualTo(words(interpreted.arguments().get(index)));
    }
    return count;
  }

  /** How often a work-item runs a region, in any code. */
  static long turns(Launch launch) {
    long turns = 0;
    try (BoundLaunch bound = new BoundLaunch(launch, SETTINGS);
        InterpretedGroup group = new InterpretedGroup(bound, new Listener())) {
      for (long linearId = 0; linearId < bound.range().groupCount(); linearId++) {
        group.begin(linearId);
        while (!group.isFinished()) {
          turns += group.advance(InterpretedGroup.SLICE) == Interpreter.Pause.PARKED ? 1 : 0;
        }
      }
    }
    return turns;
  }

  private static int[] words(Argument argument) {
    return switch (argument) {
      case Argument.Memory memory -> memory.buffer().segment().toArray(ValueLayout.JAVA_INT);
      case Argument.ImageMemory memory ->
          memory.image().pixels().segment().toArray(ValueLayout.JAVA_INT);
      default -> new int[0];
    };
  }
}
