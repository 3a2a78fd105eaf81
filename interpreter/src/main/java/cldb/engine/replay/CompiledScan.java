package cldb.engine.replay;

import cldb.engine.exec.GroupContext;
import cldb.engine.exec.GroupRunner;
import cldb.engine.exec.Halt;
import cldb.engine.fault.CheckKind;
import cldb.engine.fault.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/**
 * Runs groups in compiled code, in order, and only answers whether anything happens in them. It
 * counts hits and lets out prints and faults on the way, and unwinds the group at the first event.
 */
final class CompiledScan extends PlayerMonitor {
  private final BoundSearch bound;
  private final boolean[] offered;
  private final BooleanSupplier pausing;
  private final List<Event> accesses = new ArrayList<>();
  private long knownEvents;
  private long groupStart;

  /** The first group may pass {@code knownEvents} events, which have been offered before. */
  CompiledScan(Player player, BoundSearch bound, BooleanSupplier pausing, long knownEvents) {
    super(player);
    this.bound = bound;
    this.pausing = pausing;
    this.knownEvents = knownEvents;
    this.offered = bound.probes().offeredBy(bound.search());
  }

  /** False when the player's group was left half run, so that the player must be restored. */
  boolean run(BooleanSupplier goesOn) {
    GroupRunner runner = Objects.requireNonNull(player.compiled.runner(bound.probes()));
    player.forwarder.listener = this;
    try {
      do {
        player.checkpointIfDue();
        groupStart = System.nanoTime();
        runner.run(player.position.group());
        player.leaveGroup();
        knownEvents = 0;
      } while (!player.isFinished() && goesOn.getAsBoolean());
      return true;
    } catch (Halt _) {
      return false;
    }
  }

  long nanosInLastGroup() {
    return System.nanoTime() - groupStart;
  }

  private void event() {
    if (knownEvents-- <= 0) {
      throw new Halt();
    }
  }

  @Override
  public void hook(GroupContext item, int id, long bits) {
    LongPredicate rule = bound.probes().all.get(id).hits();
    boolean passes = rule == null || rule.test(player.hits.count(id));
    if (passes && offered[id]) {
      event();
    }
  }

  @Override
  public void hookFailed(GroupContext item, int id, CheckKind kind) {
    if (offered[id]) {
      event();
    }
  }

  @Override
  public void fault(GroupContext item, CheckKind kind, Supplier<Fault> fault) {
    if (bound.search().faults.test(kind, item.span())) {
      event();
    }
    player.effects.fault(item, kind, fault);
  }

  @Override
  public void access(GroupContext item, long address, long size, boolean isWrite) {
    bound.watches().match(item, address, size, isWrite, accesses);
    if (isWrite) {
      // It may be an atomic update, which reads too. The interpreter can tell.
      bound.watches().match(item, address, size, false, accesses);
    }
    if (!accesses.isEmpty()) {
      throw new Halt();
    }
  }

  @Override
  public void halting() {
    if (pausing.getAsBoolean()) {
      throw new Halt();
    }
    player.interrupt.snooze();
  }
}
