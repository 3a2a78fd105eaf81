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

  private final String id;
  private final String description;
  private final Finder finder;

  WatchedPlace(String id, String description, Finder finder) {
    this.id = id;
    this.description = description;
    this.finder = finder;
  }

  @Override
  public String id() {
    return id;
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
