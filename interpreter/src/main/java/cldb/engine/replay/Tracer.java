package cldb.engine.replay;

import cldb.engine.bytecode.Function;
import cldb.engine.bytecode.Register;
import cldb.engine.exec.InterpretedGroup;
import cldb.engine.exec.LinkedCode;
import cldb.engine.fault.WorkItemId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one work-item again from its start to now, step by step, to see where a value is from. */
final class Tracer {
  private final Player player;
  private final WorkItemView view;
  private final WorkItemId workItem;
  private final int localIndex;

  private @Nullable ValueFlow flow;

  Tracer(Player player, WorkItemView view) {
    this.player = player;
    this.view = view;
    this.workItem = view.id();
    this.localIndex = view.localIndex();
  }

  /** Of a variable's first component that is a NaN or an infinity, or else of its first. */
  Optional<Provenance> of(Watchpoint.OnRegisters variable) {
    Register component =
        variable.components().stream()
            .filter(
                each -> {
                  long bits = view.state().get(slot(variable.function(), each));
                  return NonFinite.of(each.kind(), bits) != NonFinite.NO;
                })
            .findFirst()
            .orElse(variable.components().getFirst());
    return run().map(known -> known.of(slot(variable.function(), component)));
  }

  /** Of bytes that the step which is shown has stored. */
  Optional<Provenance> of(Watchpoint.OnMemory stored) {
    return run().map(known -> known.ofStored(stored.pointer(), stored.size()));
  }

  /** Empty if it was interrupted, and then it stands at some earlier moment. */
  private Optional<ValueFlow> run() {
    Moment end = player.now();
    var everyStep =
        new Watchpoint.OnRegisters(
            player.launch.launch().kernel().function(), List.of(), workItem, false, true);
    Search search = new Search(_ -> false).watchpoints(List.of(everyStep)).until(end.settled());
    if (!player.goTo(view.beginning(), true)
        || !player.attend(true, () -> follow(BoundSearch.of(search, player), end.settled()))) {
      return Optional.empty();
    }
    player.goTo(end);
    return Optional.of(flow());
  }

  private boolean follow(BoundSearch bound, Moment end) {
    var stepper = new Stepper(player, bound, true);
    if (player.now().tick() == 0) {
      stepper.enterGroup();
    }
    InterpretedGroup group = player.interpreted;
    noteEdits();
    while (player.now().isBefore(end)) {
      if (player.interrupt.take() || player.interrupt.isAbandoned()) {
        return false;
      }
      boolean isOwn = group.localLinearId() == localIndex;
      if (isOwn) {
        flow().before(group.currentItem(), player.now());
      }
      stepper.advance(false);
      if (isOwn) {
        flow().after(Objects.requireNonNull(group.liveItem(localIndex)));
      }
      noteEdits();
    }
    return true;
  }

  private void noteEdits() {
    for (Watchpoint place : player.edits.placesAt(player.now())) {
      if (place instanceof Watchpoint.OnRegisters set && set.owner().equals(workItem)) {
        set.components()
            .forEach(component -> flow().set(slot(set.function(), component), player.now()));
      }
    }
  }

  private ValueFlow flow() {
    if (flow == null) {
      flow =
          new ValueFlow(
              player.interpreted.code(),
              player.launch.memory()::at,
              player.now(),
              player.interpreted.currentItem().pc());
    }
    return flow;
  }

  private int slot(Function function, Register register) {
    LinkedCode code = player.interpreted.code();
    return IntStream.range(0, code.length())
        .mapToObj(code::function)
        .filter(linked -> linked.function().original() == function)
        .findFirst()
        .orElseThrow()
        .slot(register.index());
  }
}
