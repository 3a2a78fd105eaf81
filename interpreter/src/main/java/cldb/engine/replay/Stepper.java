package cldb.engine.replay;

import cldb.engine.Settings;
import cldb.engine.bytecode.AtomicOp;
import cldb.engine.bytecode.CompiledExpression;
import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Instruction;
import cldb.engine.bytecode.Statement;
import cldb.engine.exec.GroupContext;
import cldb.engine.exec.Halt;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.Interpreter;
import cldb.engine.exec.Interpreter.Pause;
import cldb.engine.exec.Sandbox;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import cldb.engine.fault.WorkItemId;
import cldb.engine.loops.HotLoops;
import cldb.engine.loops.Traps;
import cldb.engine.memory.RawMemory;
import cldb.frontend.tree.FunctionDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the entered group in the interpreter, and offers each event at its exact moment.
 *
 * <p>The interpreter runs freely up to a trapped statement, a fault or a watched access. A
 * statement's events and a fault come before their step, so going on from such a stop must first
 * pass that one step without offering them again. An access and a return come after their step,
 * which the moment then still shows.
 */
final class Stepper extends PlayerMonitor implements Traps.Hits {
  private static final int NOBODY = -1;

  private final BoundSearch bound;
  private final Search search;
  private final Probes probes;
  private final boolean[] isOffered;
  private final @Nullable LongPredicate[] offeredRules;
  private final Watches watches;

  private final InterpretedGroup group;
  private final Interpreter interpreter;
  private final List<Event> events = new ArrayList<>();
  private final List<Integer> countedHits = new ArrayList<>();

  /** Whether the events before the next step have been offered already. */
  private boolean passing;

  /** Of the step's atomic update of a watched cell: whether it has left the cell as it was. */
  private @Nullable BooleanSupplier onlyLoaded;

  private long lastEventGroup = Long.MIN_VALUE;
  private long quietSince;

  /** The first work-item since then that has had a long run in a compiled loop, if any. */
  private int soloist = NOBODY;

  private long soloSteps;

  /** Steps that the kernel's budget for the interpreter does not know of yet. */
  private long uncharged;

  Stepper(Player player, BoundSearch bound, boolean offersFirst) {
    super(player);
    this.bound = bound;
    this.search = bound.search();
    this.probes = bound.probes();
    this.isOffered = probes.offeredBy(search);
    this.offeredRules = new LongPredicate[isOffered.length];
    for (int index = 0; index < isOffered.length; index++) {
      offeredRules[index] = isOffered[index] ? probes.all.get(index).hits() : null;
    }
    this.watches = bound.watches();
    this.group = player.interpreted;
    this.interpreter = group.interpreter();
    this.passing = player.position.isInGroup() && !player.position.showsLastStep() && !offersFirst;
    this.quietSince = player.position.steps();
    if (player.position.isInGroup() && bound.offers()) {
      lastEventGroup = player.position.group();
    }
  }

  long lastEventGroup() {
    return lastEventGroup;
  }

  /** The step of this group after which there has been no event; 0 if it has had none. */
  long quietSince() {
    return quietSince;
  }

  /** How many of the steps since then one work-item has taken in long runs of compiled loops. */
  long soloSteps() {
    return soloSteps;
  }

  private void beQuietFrom(long step) {
    quietSince = step;
    soloist = NOBODY;
    soloSteps = 0;
  }

  void enterGroup() {
    beQuietFrom(0);
    player.enterGroup();
  }

  /** Runs a little. While {@code pausing}, the next statement ends the search. */
  @Nullable Outcome advance(boolean pausing) {
    player.forwarder.listener = this;
    player.position.showLastStep(false);

    boolean onRegisters = watches.watchesRegistersOf(group);
    boolean traced = setTraps(pausing || onRegisters);
    long before = group.executed();
    long faultsBefore = player.effects.faults;
    int pc = group.currentItem().pc();
    events.clear();
    onlyLoaded = null;
    Pause pause;
    try {
      pause = passing || onRegisters ? group.advance(1) : runFreely();
    } catch (Halt _) {
      // The step will run again, with any faults that it had before the one that stopped it.
      player.effects.faults = faultsBefore;
      passing = true;
      return offer();
    }
    if (pause == Pause.TRAPPED) {
      Outcome outcome = atStatement(traced, pausing);
      if (outcome != null) {
        return outcome;
      }
    } else if (pause != Pause.PARKED) {
      noteFinishedStep(pause, pc, traced, onRegisters);
    }
    passing = false;
    return afterSteps(group.executed() - before);
  }

  /** Tells whether the running work-item is traced. A call that is too deep runs freely. */
  private boolean setTraps(boolean everywhere) {
    int depth = 0;
    int call = Interpreter.NO_CALL;
    if (bound.traces(player.position.group())) {
      WorkItemView running = new WorkItemView(player, group.localLinearId());
      depth = search.depth.applyAsInt(running);
      call = depth == 0 || depth == Search.ANY_DEPTH ? call : running.callAt(depth);
    }
    boolean all = everywhere || (depth > 0 && call == Interpreter.NO_CALL);
    interpreter.trap(probes.isEmpty() ? null : probes.traps, all, call);
    return depth > 0;
  }

  private Pause runFreely() {
    if (interpreter.trapsAll() || player.launch.tier() == Settings.Tier.INTERPRETER) {
      return group.advance(fuel(InterpretedGroup.SLICE));
    }
    long before = player.loops.stepsInLongRuns();
    Pause pause =
        player.loops.advance(
            fuel(HotLoops.SLICE),
            () -> new Traps(probes.gatesOf(group.id(), search), interpreter.trappedCall()),
            this);
    long steps = player.loops.stepsInLongRuns() - before;
    if (steps > 0 && (soloist == NOBODY || soloist == group.localLinearId())) {
      soloist = group.localLinearId();
      soloSteps += steps;
    }
    return pause;
  }

  @Override
  public boolean stopsAtNext(int counter) {
    LongPredicate rule = offeredRules[counter];
    return rule != null && rule.test(player.hits.of(counter) + 1);
  }

  @Override
  public void count(int counter) {
    player.hits.count(counter);
  }

  private long fuel(long most) {
    long fuel = most;
    for (Moment stop : new Moment[] {search.limit, player.nextEdit()}) {
      if (stop != null && stop.group() == player.position.group()) {
        fuel = Math.min(fuel, stop.steps() - player.position.steps());
      }
    }
    return fuel;
  }

  private void noteFinishedStep(Pause pause, int pc, boolean traced, boolean onRegisters) {
    int next = group.currentItem().pc();
    if (onlyLoaded != null && onlyLoaded.getAsBoolean()) {
      events.removeIf(event -> event instanceof Event.Accessed access && access.isWrite());
    }
    if (onRegisters && group.code().instruction(pc) instanceof Instruction.Call call) {
      watches.matchParameters(group, call.callee(), events);
    }
    // A call's targets are written when it returns, and a jump has nothing to show afterwards.
    if (onRegisters && (next == pc + 1 || pause == Pause.RETURNED)) {
      watches.matchRegisters(group, next - 1, events);
    }
    if (traced && pause == Pause.RETURNED) {
      Function function = group.code().function(interpreter.lastReturn()).function().original();
      FunctionDefinition definition = function.definition();
      if (definition != null) {
        Sandbox sandbox = player.evaluator().sandbox;
        sandbox.standIn(group, group.localLinearId());
        long[] components = interpreter.returned(group.currentItem());
        byte[] value =
            function.results().isEmpty()
                ? new byte[0]
                : sandbox.resultOf(definition.result(), components, function.results().size());
        events.add(new Event.Returned(function, value));
      }
    }
  }

  private @Nullable Outcome afterSteps(long steps) {
    uncharged += steps;
    if (group.isFinished()) {
      charge();
      player.leaveGroup();
      return null;
    }
    player.applyEdits();
    if (!events.isEmpty()) {
      player.position.showLastStep(true);
      boolean inReach = search.limit == null || player.now().isBefore(search.limit);
      Outcome outcome = inReach ? offer() : null;
      if (outcome != null) {
        return outcome;
      }
      player.position.showLastStep(false);
    }
    if (uncharged >= InterpretedGroup.SLICE) {
      charge();
      player.checkpointIfDue();
    }
    return null;
  }

  private void charge() {
    player.launch.kernel().chargeInterpreter(uncharged);
    uncharged = 0;
  }

  /** Hits are counted only when the statement is passed, so that a stop there changes nothing. */
  private @Nullable Outcome atStatement(boolean traced, boolean pausing) {
    int pc = group.currentItem().pc();
    countedHits.clear();
    for (Probes.Armed armed : probes.at(pc)) {
      test(armed);
    }
    if (!passing) {
      if (traced) {
        events.add(new Event.Reached((Statement) group.code().instruction(pc)));
      }
      Outcome outcome = offer();
      if (outcome != null) {
        return outcome;
      }
      if (pausing) {
        player.interrupt.take();
        return new Outcome.Interrupted();
      }
    }
    for (int index : countedHits) {
      player.hits.count(index);
    }
    group.pass();
    return null;
  }

  private void test(Probes.Armed armed) {
    Probe probe = armed.probe();
    LongPredicate rule = probe.hits();
    WorkItemId owner = probe.workItem();
    boolean offered = !passing && isOffered[armed.index()];
    if ((!offered && rule == null) || (owner != null && !owner.equals(group.id()))) {
      return;
    }
    try {
      CompiledExpression condition = armed.condition();
      if (condition != null && player.evaluator().scalar(condition, group) == 0) {
        return;
      }
    } catch (Sandbox.Failure failure) {
      if (offered) {
        events.add(new Event.ConditionFailed(probe, String.valueOf(failure.getMessage())));
      }
      return;
    }
    if (rule != null) {
      countedHits.add(armed.index());
    }
    if (offered && (rule == null || rule.test(player.hits.of(armed.index()) + 1))) {
      events.add(new Event.Hit(probe));
    }
  }

  /** Shows the judge all of this moment's events, and stops if it accepts any. */
  private @Nullable Outcome offer() {
    if (events.isEmpty()) {
      return null;
    }
    lastEventGroup = player.position.group();
    beQuietFrom(player.position.steps());
    player.moves++;
    List<Event> accepted = null;
    for (Event event : events) {
      if (search.judge.test(event)) {
        accepted = accepted == null ? new ArrayList<>() : accepted;
        accepted.add(event);
      }
    }
    events.clear();
    return accepted == null ? null : new Outcome.Stopped(List.copyOf(accepted));
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    if (!passing && search.faults.test(kind, item.span())) {
      events.clear();
      events.add(new Event.Faulted(fault.get()));
      throw new Halt();
    }
    player.effects.fault(item, kind, fault);
    // So that all faults of one advance are those of one step.
    interpreter.yieldAfterStep();
  }

  @Override
  public void access(GroupContext item, long address, long size, boolean isWrite) {
    watches.match(item, address, size, isWrite, events);
    switch (group.code().instruction(group.currentItem().pc())) {
      case Instruction.Atomic atomic when isWrite && atomic.op() != AtomicOp.EXCHANGE -> {
        watches.match(item, address, size, false, events);
        byte[] old = RawMemory.getBytes(address, (int) size);
        onlyLoaded =
            events.isEmpty()
                ? null
                : () -> Arrays.equals(old, RawMemory.getBytes(address, old.length));
      }
      case Instruction.Clear clear when !clear.initialized() ->
          events.replaceAll(
              event ->
                  event instanceof Event.Accessed access
                      ? new Event.Began(access.watchpoint(), false)
                      : event);
      default -> {}
    }
    if (!events.isEmpty()) {
      interpreter.yieldAfterStep();
    }
  }
}
