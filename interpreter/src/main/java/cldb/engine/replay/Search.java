package cldb.engine.replay;

import cldb.engine.fault.CheckKind;
import cldb.frontend.source.Span;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a run looks for. Groups in which none of it happens run at full speed; in the others, each
 * event is offered to the search's judge, with the execution standing at its exact moment.
 */
public final class Search {
  /** The {@link #depth} that leaves nothing out. */
  public static final int ANY_DEPTH = Integer.MAX_VALUE;

  final Predicate<Event> judge;
  List<Probe> probes = List.of();
  List<Watchpoint> watchpoints = List.of();
  @Nullable LongPredicate traced;
  ToIntFunction<WorkItemView> depth = _ -> ANY_DEPTH;
  BiPredicate<CheckKind, Span> faults = (_, _) -> false;
  @Nullable Moment limit;
  boolean silent;

  /**
   * Starts a search that looks for nothing yet.
   *
   * @param judge says whether to stop at an event. It may look at the execution and evaluate, but
   *     not move or edit it. Going forward it sees each event once and in order, so it may log or
   *     collect. Going backward it sees stretches of events, the latest stretch first, and the
   *     search ends at the latest event that it accepted.
   */
  public Search(Predicate<Event> judge) {
    this.judge = judge;
  }

  public Search probes(List<Probe> wanted) {
    probes = List.copyOf(wanted);
    return this;
  }

  public Search watchpoints(List<Watchpoint> wanted) {
    watchpoints = List.copyOf(wanted);
    return this;
  }

  /** Offers every statement and return in the groups whose linear ids pass: for stepping. */
  public Search trace(LongPredicate groups) {
    traced = groups;
    return this;
  }

  /**
   * Lets a trace run at the interpreter's full speed through what the judge would refuse anyway.
   *
   * @param frames for the running work-item, the most frames that it may have at a statement or
   *     after a return that matters; 0 if nothing matters in this turn of it. The judge still sees
   *     the first statement of a deeper call.
   */
  public Search depth(ToIntFunction<WorkItemView> frames) {
    depth = frames;
    return this;
  }

  /** Offers the faults whose kind and place pass. Any thread may ask. Others are only counted. */
  public Search faults(BiPredicate<CheckKind, Span> wanted) {
    faults = wanted;
    return this;
  }

  /** Goes no further than a moment. Its events are offered going backward, but not forward. */
  public Search until(Moment moment) {
    limit = moment;
    return this;
  }

  /** For a look ahead that the user will not stay at: prints nothing, and counts no faults. */
  public Search silent() {
    silent = true;
    return this;
  }

  /** Looks for the same events, aloud and with no limit, for another judge. */
  Search judgedBy(Predicate<Event> other) {
    Search copy =
        new Search(other).probes(probes).watchpoints(watchpoints).depth(depth).faults(faults);
    copy.traced = traced;
    return copy;
  }
}
