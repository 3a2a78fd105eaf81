package cldb.engine.replay;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches backward by running forward over ever earlier and ever longer stretches, since what is
 * looked for is mostly near.
 */
final class Rewind {
  private final Player player;
  private final Search search;
  private final Moment floor;
  private final List<Event> accepted = new ArrayList<>();
  private @Nullable Moment found;

  Rewind(Player player, Search search) {
    this.player = player;
    this.search = search;
    this.floor = search.limit == null ? Moment.START : search.limit;
  }

  Outcome run() {
    Moment origin = player.now();
    Moment end = origin;
    for (long groups = 0; floor.isBefore(end); groups = 2 * groups + 1) {
      Moment start = startOfStretch(end, groups);
      Search stretch = search.judgedBy(this::note).until(end);
      if (!player.goTo(start, true) || player.play(stretch, true) instanceof Outcome.Interrupted) {
        return giveUp(origin);
      }
      if (found != null) {
        return player.goTo(found, true)
            ? new Outcome.Stopped(List.copyOf(accepted))
            : giveUp(origin);
      }
      end = start;
    }
    if (!player.goTo(origin.isBefore(floor) ? origin : floor, true)) {
      return giveUp(origin);
    }
    if (search.limit == null) {
      goToFirstStatement();
    }
    return new Outcome.Exhausted();
  }

  private Outcome giveUp(Moment origin) {
    player.goTo(origin, true);
    return new Outcome.Interrupted();
  }

  private Moment startOfStretch(Moment end, long groups) {
    long lastGroup = end.tick() == 0 ? end.group() - 1 : end.group();
    Moment start = Moment.startOf(Math.max(0, lastGroup - groups));
    // One step before the floor, because its event may come from the step that leads to it.
    Moment least = Moment.afterSteps(floor.group(), Math.max(0, floor.steps() - 1));
    for (Moment later : List.of(player.history.before(end), least)) {
      start = start.isBefore(later) ? later : start;
    }
    return start;
  }

  private boolean note(Event event) {
    Moment now = player.now();
    if (!now.isBefore(floor) && search.judge.test(event)) {
      if (!now.equals(found)) {
        accepted.clear();
      }
      found = now;
      accepted.add(event);
    }
    return false;
  }

  private void goToFirstStatement() {
    player.play(new Search(event -> event instanceof Event.Reached).trace(_ -> true), true);
  }
}
