package cldb.debugger.value;

import cldb.debugger.DataPlace;
import cldb.engine.Launch;
import cldb.engine.replay.Watchpoint;
import java.util.Optional;

/** Storage that was named at one stop, and can be found again in that launch and in later ones. */
public final class WatchedPlace implements DataPlace {
  /** Finds the place in a launch that has it. */
  @FunctionalInterface
  interface Finder {
    Optional<Watchpoint> find(Launch launch, boolean reads, boolean writes);
  }

  private final long number;
  private final String description;
  private final Finder finder;

  WatchedPlace(long number, String description, Finder finder) {
    this.number = number;
    this.description = description;
    this.finder = finder;
  }

  @Override
  public String id() {
    return "place-" + number;
  }

  long number() {
    return number;
  }

  @Override
  public String description() {
    return description;
  }

  /** Empty when the launch cannot touch this place. */
  public Optional<Watchpoint> in(Launch launch, boolean reads, boolean writes) {
    return finder.find(launch, reads, writes);
  }
}
