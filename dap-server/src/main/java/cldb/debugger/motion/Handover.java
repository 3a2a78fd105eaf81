package cldb.debugger.motion;

import cldb.debugger.DebugException;
import cldb.engine.bytecode.Register;
import cldb.engine.fault.WorkItemId;
import cldb.engine.replay.Execution;
import cldb.engine.replay.Frame;
import cldb.engine.replay.Moment;
import cldb.engine.replay.Watchpoint;
import cldb.engine.replay.WorkItemView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Brings a second execution of a launch, which has other checks, to where the first stands, and
 * sets on the way what the user has set.
 */
public final class Handover {
  private record Edit(Landmark landmark, List<Consumer<Timeline>> changes) {}

  private final Landmark present;
  private final List<Edit> edits = new ArrayList<>();

  private Handover(Timeline from) {
    Execution execution = from.execution();
    Moment origin = execution.now();
    present = Landmark.here(from);
    execution
        .edits()
        .forEach(
            (moment, places) -> {
              from.goTo(moment);
              var changes = places.stream().map(place -> copyOf(place, from)).toList();
              edits.add(new Edit(Landmark.here(from), changes));
            });
    from.goTo(origin);
  }

  /** Notes where a timeline stands, and leaves it there. Empty if that is cancelled. */
  public static Optional<Handover> from(Timeline timeline, BooleanSupplier cancelled) {
    return timeline.attempt(() -> new Handover(timeline), cancelled);
  }

  /** Takes a timeline there from its start. False if that is cancelled. */
  public boolean to(Timeline timeline, BooleanSupplier cancelled) {
    return timeline.attempt(() -> replay(timeline), cancelled).isPresent();
  }

  private Moment replay(Timeline timeline) {
    for (Edit edit : edits) {
      if (!edit.landmark().reach(timeline)) {
        throw cannotRepeat();
      }
      edit.changes().forEach(change -> change.accept(timeline));
    }
    present.reach(timeline);
    return timeline.execution().now();
  }

  /** What gives a place, in another timeline, the value that it has in this one. */
  private static Consumer<Timeline> copyOf(Watchpoint place, Timeline from) {
    return switch (place) {
      case Watchpoint.OnMemory memory -> {
        byte[] bytes =
            from.look(
                execution -> view(execution, memory.owner()).read(memory.pointer(), memory.size()));
        yield to ->
            to.look(
                execution -> {
                  view(execution, memory.owner()).write(memory.pointer(), bytes);
                  return bytes;
                });
      }
      case Watchpoint.OnRegisters registers -> {
        List<Register> components = registers.components();
        long[] bits = components.stream().mapToLong(frame(from, registers)::read).toArray();
        yield to -> {
          for (int component = 0; component < bits.length; component++) {
            frame(to, registers).write(components.get(component), bits[component]);
          }
        };
      }
    };
  }

  private static Frame frame(Timeline timeline, Watchpoint.OnRegisters place) {
    return view(timeline.execution(), place.owner()).frames().stream()
        .filter(frame -> frame.function().equals(place.function()))
        .findFirst()
        .orElseThrow(Handover::cannotRepeat);
  }

  private static WorkItemView view(Execution execution, WorkItemId workItem) {
    return execution.workItem().id().equals(workItem)
        ? execution.workItem()
        : execution.peer(workItem).orElseThrow(Handover::cannotRepeat);
  }

  private static DebugException cannotRepeat() {
    return new DebugException(
        "a value that was set in the middle of a statement cannot be set there again");
  }
}
