package cldb.engine.replay;

import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Geometry;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.exec.Sandbox;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.jit.Hook;
import cldb.engine.jit.Variant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a launch from its start to its end and reports each visit to some statements. It counts no
 * hits, so it leaves the player at the start again.
 */
final class Sampling extends PlayerMonitor {
  private final List<Statement> marks;
  private final @Nullable CompiledExpression value;
  private final SampleSink sampler;
  private @Nullable GroupRunner runner;

  Sampling(
      Player player,
      List<Statement> marks,
      @Nullable CompiledExpression value,
      SampleSink sampler) {
    super(player);
    this.marks = marks;
    this.value = value;
    this.sampler = sampler;
  }

  /** False if it was interrupted. */
  boolean run() {
    try {
      return player.attend(true, this::runGroups);
    } finally {
      if (runner != null) {
        runner.close();
      }
      player.restore(Moment.START);
    }
  }

  private boolean runGroups() {
    boolean mayCompile = value == null || Hook.accepts(value);
    while (!player.isFinished()) {
      player.progress.note(player.position.group());
      if (mayCompile && !player.prefersInterpreter()) {
        mayCompile = false;
        List<Hook> hooks =
            IntStream.range(0, marks.size())
                .mapToObj(mark -> new Hook(mark, marks.get(mark), valueAt(mark), false))
                .toList();
        Variant variant = new Variant(hooks, true);
        player
            .compiled
            .kernel(variant)
            .ifPresent(kernel -> runner = kernel.runner(player.launch, this));
      }
      GroupRunner compiled = player.edits.anyIn(player.position.group()) ? null : runner;
      if (player.interrupt.take()
          || !(compiled == null ? interpretGroup() : runCompiledGroup(compiled))) {
        return false;
      }
    }
    return true;
  }

  private @Nullable CompiledExpression valueAt(int mark) {
    return mark == marks.size() - 1 ? value : null;
  }

  private boolean interpretGroup() {
    Search visits =
        new Search(this::note)
            .probes(marks.stream().map(mark -> Probe.at(mark, null)).toList())
            .faults((_, _) -> true)
            .until(Moment.startOf(player.position.group() + 1))
            .silent();
    Stepper stepper = new Stepper(player, BoundSearch.of(visits, player), true);
    stepper.enterGroup();
    while (player.position.isInGroup()) {
      if (stepper.advance(player.interrupt.isPending()) != null) {
        return false;
      }
    }
    return true;
  }

  private boolean note(Event event) {
    GroupContext item = player.interpreted;
    if (event instanceof Event.Faulted) {
      markFailed(item);
      return false;
    }
    int mark = marks.indexOf(((Event.Hit) event).probe().points().getFirst().statement());
    if (!isWanted(item, mark)) {
      return false;
    }
    try {
      give(item, value == null ? 0 : player.evaluator().scalar(value, player.interpreted));
    } catch (Sandbox.Failure _) {
      markFailed(item);
    }
    return false;
  }

  private boolean runCompiledGroup(GroupRunner compiled) {
    player.forwarder.listener = this;
    try {
      compiled.run(player.position.group());
    } catch (Halt _) {
      player.interrupt.take();
      return false;
    }
    player.leaveGroup();
    return true;
  }

  private static long index(GroupContext item, int dimension) {
    return item.query(Geometry.GLOBAL_ID, dimension)
        - item.query(Geometry.GLOBAL_OFFSET, dimension);
  }

  @Override
  public void hook(GroupContext item, int id, long bits) {
    if (isWanted(item, id)) {
      give(item, bits);
    }
  }

  private boolean isWanted(GroupContext item, int mark) {
    return sampler.reaches(index(item, 0), index(item, 1), index(item, 2), mark);
  }

  private void give(GroupContext item, long bits) {
    sampler.visit(index(item, 0), index(item, 1), index(item, 2), bits);
  }

  @Override
  public void hookFailed(GroupContext item, int id, CheckKind kind) {
    if (isWanted(item, id)) {
      markFailed(item);
    }
  }

  private void markFailed(GroupContext item) {
    sampler.fault(index(item, 0), index(item, 1), index(item, 2));
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    markFailed(item);
  }

  @Override
  public void halting() {
    if (player.interrupt.isPending()) {
      throw new Halt();
    }
    player.interrupt.wake();
  }
}
