package cldb.debugger.motion;

import cldb.debugger.DebugException;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Brings a second execution of a launch, which has other checks, to where the first stands. */
public final class Handover {
  private final Landmark present;

  private Handover(Timeline from) {
    present = Landmark.here(from);
  }

  /** Notes where a timeline stands, and leaves it there. Empty if that is cancelled. */
  public static Optional<Handover> from(Timeline timeline, BooleanSupplier cancelled) {
    if (timeline.isEdited()) {
      throw new DebugException("values were set in this one");
    }
    return timeline.attempt(() -> new Handover(timeline), cancelled);
  }

  /** Takes a timeline there from its start. False if that is cancelled. */
  public boolean to(Timeline timeline, BooleanSupplier cancelled) {
    return timeline.attempt(() -> present.reach(timeline), cancelled).isPresent();
  }
}
