package cldb.debugger.session;

import cldb.debugger.Bookmark;
import cldb.debugger.Buffers;
import cldb.debugger.Motion;
import cldb.debugger.QueuedCommand;
import cldb.debugger.RunOutline;
import cldb.debugger.buffers.RunBuffers;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.MotionEnd;
import cldb.debugger.motion.RemainingMotion;
import cldb.engine.replay.Moment;
import cldb.platform.history.Budget;
import cldb.platform.history.HistoryStep;
import cldb.platform.history.RunHistory;
import cldb.platform.log.Entry;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.RunListener;
import cldb.platform.log.RunLog;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a run stands among its launches, and the way to those before and after. */
final class RunPosition implements RunListener {
  static final String READ_ONLY = "the past is read-only; go on to the present to change anything";

  /** How long a transfer of another thread may keep a motion from going back. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** The benchmark measures what history costs by a run without it. */
  private static final boolean KEEPS_HISTORY = !"off".equals(System.getProperty("cldb.history"));

  private record Kept(List<Entry> entries, Optional<String> limit) {}

  private final Run run;
  private final RunLog log;
  private volatile @Nullable RunHistory history;
  private volatile @Nullable PastVisit visit;
  private volatile @Nullable Entry latestLaunch;
  private @Nullable Kept keptAtEnd;

  /** The launch that the user has asked for, before which no breakpoint stops; or 0. */
  private volatile long goal;

  RunPosition(Run run, RunLog log) {
    this.run = run;
    this.log = log;
  }

  /** Only a host's run has anything before its launch. */
  void keepHistory() {
    if (KEEPS_HISTORY && !run.settings().noDebug()) {
      var kept = new RunHistory(Budget.DEFAULT);
      log.listen(kept);
      history = kept;
    }
  }

  Optional<RunHistory> history() {
    return Optional.ofNullable(history);
  }

  @Override
  public void starting(Entry entry) {
    if (entry.command() instanceof LoggedCommand.Launch) {
      latestLaunch = entry;
    }
  }

  /** How many launches have begun. */
  long launchCount() {
    Entry latest = latestLaunch;
    return latest == null ? 0 : ((LoggedCommand.Launch) latest.command()).number();
  }

  boolean isBeforeGoal(long launch) {
    return launch < goal;
  }

  boolean isGoal(long launch) {
    return goal > 0 && launch >= goal;
  }

  /** Any stop ends the way to a later launch. */
  void stopped() {
    goal = 0;
  }

  /** Says why a launch that was asked for has had no stop. */
  Optional<String> missedGoal() {
    return goal > launchCount()
        ? Optional.of("launch " + goal + " never came; the last was " + launchCount())
        : Optional.empty();
  }

  boolean isInThePast() {
    return shown().isPresent();
  }

  /** Follows a motion that leaves the present's stop, until one comes back. */
  NextDestination travel(Exit exit, BooleanSupplier cancelled) {
    Arrival.Back back = Objects.requireNonNull(exit.back());
    RunHistory kept = history;
    if (exit.sequel() instanceof RemainingMotion.ToLaunch(long number, _)
        && number > launchCount()) {
      return aimAt(number);
    }
    if (kept == null) {
      return new NextDestination(null, back);
    }
    if (!log.hold(PATIENCE)) {
      return new NextDestination(
          null, back.because("a command is still running, so the past cannot be shown"));
    }
    try (var trip = new PastVisit(run, kept, cancelled)) {
      visit = trip;
      return trip.travel(exit);
    } finally {
      visit = null;
      log.letGo();
    }
  }

  /** Holds a stop between launches, which motions may leave for the past and come back to. */
  void hold(HostStop first) {
    for (HostStop held = first; ; ) {
      Optional<Motion> motion = run.hold(held);
      if (motion.isEmpty()) {
        return;
      }
      Exit exit =
          Exit.of(motion.get(), new Arrival.Back(Moment.START, MotionEnd.of(held.reason())));
      if (exit.sequel() == null) {
        if (exit.steps()) {
          run.stopInNextLaunch();
        }
        return;
      }
      Arrival arrival;
      try {
        arrival = travel(exit, () -> false).arrival();
      } catch (CancellationException _) {
        return;
      }
      if (arrival == Arrival.Simple.PAST_THE_END
          || (arrival == Arrival.Simple.FIRST_STOP && first.fault().isEmpty())) {
        return;
      }
      held = first.again(arrival instanceof Arrival.Back back ? back.motionEnd().note() : null);
    }
  }

  /** The way to a launch that has not begun. */
  NextDestination aimAt(long number) {
    goal = number;
    return new NextDestination(null, Arrival.Simple.PAST_THE_END);
  }

  /** Any thread may call it, at any time. */
  void poll() {
    Optional.ofNullable(visit).ifPresent(PastVisit::poll);
  }

  void abandonVisit() {
    Optional.ofNullable(visit).ifPresent(PastVisit::abandon);
  }

  RunOutline outline() {
    Optional<Entry> present = Optional.ofNullable(latestLaunch).filter(_ -> run.isInLaunch());
    long current = shown().map(HistoryStep::entry).or(() -> present).map(Entry::index).orElse(0L);
    Kept now = kept();
    return new RunOutline(
        now.entries().stream()
            .filter(QueuedCommand::isListed)
            .map(entry -> describe(entry, entry.index() == current))
            .toList(),
        now.limit());
  }

  private synchronized Kept kept() {
    if (keptAtEnd != null) {
      return keptAtEnd;
    }
    return new Kept(
        history()
            .map(kept -> kept.steps().stream().map(HistoryStep::entry))
            .orElseGet(() -> Stream.ofNullable(latestLaunch))
            .toList(),
        history().flatMap(RunHistory::limit));
  }

  private QueuedCommand describe(Entry entry, boolean isCurrent) {
    Function<Arrival, Bookmark> inIt =
        arrival ->
            entry.command() instanceof LoggedCommand.Launch launch
                ? new RemainingMotion.ToLaunch(launch.number(), arrival)
                : new RemainingMotion.ToTransfer(entry.index());
    Bookmark start = inIt.apply(Arrival.First.STATEMENT);
    return new QueuedCommand(
        entry,
        isCurrent,
        start,
        run.reports().findings().of(entry).stream()
            .map(
                finding ->
                    new QueuedCommand.Found(
                        finding,
                        finding.position() == null
                            ? start
                            : inIt.apply(new Arrival.AtFinding(finding))))
            .toList());
  }

  /** The buffers as they were, at a stop in the past. */
  Optional<Buffers> buffersShown() {
    PastVisit trip = visit;
    return shown()
        .map(
            step -> {
              List<Entry> all = kept().entries();
              int end = all.indexOf(step.entry()) + 1;
              return RunBuffers.between(
                  all.subList(0, end),
                  all.subList(end, all.size()),
                  Objects.requireNonNull(trip).past()::buffer);
            });
  }

  private Optional<HistoryStep> shown() {
    return Optional.ofNullable(visit).flatMap(PastVisit::shown);
  }

  synchronized void close() {
    keptAtEnd = kept();
    history().ifPresent(RunHistory::close);
  }
}
