package cldb.debugger.session;

import cldb.debugger.Bookmark;
import cldb.debugger.DebugException;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.Way;
import cldb.debugger.breakpoint.ChosenLaunches;
import cldb.debugger.motion.Arrival;
import cldb.debugger.motion.MotionEnd;
import cldb.debugger.motion.RemainingMotion;
import cldb.debugger.motion.Trail;
import cldb.debugger.value.WatchedPlace;
import cldb.engine.Kernel;
import cldb.engine.replay.Moment;
import cldb.platform.history.HistoryStep;
import cldb.platform.history.MemoryRange;
import cldb.platform.history.Past;
import cldb.platform.history.RunHistory;
import cldb.platform.history.WriterSearch;
import cldb.platform.log.LoggedCommand;
import cldb.platform.log.LoggedMemory;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds where in a run a motion goes on that has left its launch. */
final class Routes {
  private final Run run;
  private final RunHistory history;
  private final PastVisit visit;

  /** Those before the present. */
  private final List<HistoryStep> steps;

  Routes(Run run, RunHistory history, PastVisit visit) {
    this.run = run;
    this.history = history;
    this.visit = visit;
    this.steps = history.finishedSteps();
  }

  /**
   * Throws {@link DebugException} if there is no such place.
   *
   * @param here null for the present
   */
  NextDestination from(@Nullable HistoryStep here, Exit exit, NextDestination lastStop) {
    int index = here == null ? steps.size() : (int) (here.position() - steps.getFirst().position());
    List<HistoryStep> earlier = steps.subList(0, index);
    return switch (exit.sequel()) {
      case null -> onward(steps.subList(index + 1, steps.size()), exit.steps());
      case RemainingMotion.ToLaunch(long number, Arrival arrival) -> toLaunch(number, arrival);
      case RemainingMotion.ToTransfer(long entry) -> toTransfer(entry);
      case RemainingMotion.Simple.STEP_BACK ->
          launchesIn(earlier.reversed())
              .findFirst()
              .map(step -> new NextDestination(step, Arrival.Simple.LAST_STATEMENT))
              .orElseThrow(() -> new DebugException(startOfHistory(here)));
      case RemainingMotion.Simple.REVERSE_CONTINUE -> reverse(earlier, here);
      // A call is shown with what it wrote, so it may be the writer itself.
      case RemainingMotion.Writer writer when here != null && here.launch().isEmpty() ->
          toWriter(writer, steps.subList(0, index + 1), here, lastStop);
      case RemainingMotion.Writer writer -> toWriter(writer, earlier, here, lastStop);
      case RemainingMotion.Simple.RELOAD ->
          throw new IllegalArgumentException("the past is read-only");
    };
  }

  private NextDestination onward(List<HistoryStep> later, boolean stepping) {
    return new NextDestination(
        later.stream()
            .filter(step -> stepping ? canEnter(step) : canStop(step))
            .findFirst()
            .orElse(null),
        stepping ? Arrival.First.STATEMENT : Arrival.Simple.FIRST_STOP);
  }

  private NextDestination toLaunch(long number, Arrival arrival) {
    if (number > run.position().launchCount()) {
      return run.position().aimAt(number);
    }
    if (number == run.position().launchCount() && run.isInLaunch()) {
      return new NextDestination(null, arrival);
    }
    HistoryStep found =
        steps.stream()
            .filter(step -> step.launch().filter(it -> it.number() == number).isPresent())
            .findFirst()
            .orElseThrow(
                () ->
                    new DebugException(
                        "launch "
                            + number
                            + " is not kept"
                            + history.limit().map("; "::concat).orElse("")));
    if (!canEnter(found)) {
      throw new DebugException(unrepeatable(found));
    }
    return new NextDestination(found, arrival);
  }

  private NextDestination toTransfer(long index) {
    HistoryStep found =
        steps.stream()
            .filter(step -> step.entry().index() == index)
            .findFirst()
            .orElseThrow(
                () ->
                    new DebugException(
                        history
                            .limit()
                            .map("this transfer is not kept; "::concat)
                            .orElse("this transfer has not ended")));
    return new NextDestination(
        found, new Arrival.Back(Moment.START, MotionEnd.of(Stop.Reason.JUMP)));
  }

  private NextDestination reverse(List<HistoryStep> earlier, @Nullable HistoryStep here) {
    HistoryStep oldest =
        launchesIn(earlier).findFirst().orElseThrow(() -> new DebugException(startOfHistory(here)));
    Optional<HistoryStep> found = Optional.empty();
    if (earlier.reversed().stream().anyMatch(this::canStop)) {
      Past past = visit.past();
      found =
          past.findLast(
              end(earlier),
              this::canStop,
              step -> past.knowsInputs() && visit.replayToFindStop(step));
    }
    return found
        .map(step -> new NextDestination(step, Arrival.Simple.LAST_STOP))
        .orElseGet(
            () ->
                new NextDestination(
                    oldest, new Arrival.First(Stop.Reason.ENTRY, null), startOfHistory(oldest)));
  }

  private NextDestination toWriter(
      RemainingMotion.Writer wanted,
      List<HistoryStep> earlier,
      @Nullable HistoryStep here,
      NextDestination lastStop) {
    Optional<LoggedMemory> memory =
        Optional.ofNullable(wanted.memory())
            .or(
                () ->
                    here == null
                        ? history.memoryOf(wanted.root())
                        : visit.past().memoryOf(wanted.root()));
    if (memory.isEmpty()) {
      return lastStop;
    }
    String what = wanted.place().description();
    if (earlier.isEmpty()) {
      return deadEnd(wanted, List.of(), notKept(what), lastStop);
    }
    var search =
        new WriterSearch(
            visit.past(), new MemoryRange(memory.get(), wanted.offset(), wanted.size()));
    HistoryStep step = search.findBefore(end(earlier)).orElse(null);
    List<HistoryStep> copies = search.copies();
    if (step == null) {
      return deadEnd(wanted, copies, notKept(what), lastStop);
    }
    String bytes = copies.isEmpty() ? what : search.bytes().toString();
    String doubt =
        search.standsIn() && step.recipe().isPresent() == step.launch().isPresent()
            ? "\nthe engine's replay stood in for later launches that ran on the device"
            : "";
    return switch (step.entry().command()) {
      case LoggedCommand.Launch _ when canEnter(step) ->
          intoLaunch(step, wanted, search, doubt.strip());
      case LoggedCommand.Launch _ ->
          deadEnd(
              wanted,
              copies,
              unrepeatable(step) + "; it may have written " + search.bytes(),
              lastStop);
      case LoggedCommand.Create(LoggedMemory made) ->
          deadEnd(
              wanted,
              copies,
              "nothing is known to have written %s since %s was created%s"
                  .formatted(bytes, made.name(), doubt),
              lastStop);
      default -> {
        boolean inPassing =
            step.entry().command() instanceof LoggedCommand.Write write && write.isWholesale();
        String how = inPassing ? " in its own memory, and this call took it from there" : " here";
        String conclusion = "the host wrote " + bytes + how + doubt;
        Trail trail = wanted.trail();
        MotionEnd motionEnd =
            trail == null
                ? MotionEnd.of(Stop.Reason.JUMP, CommandWords.join(told(copies), conclusion))
                : MotionEnd.at(extended(trail, copies).endingWith(conclusion, bookmark(step)));
        yield new NextDestination(step, new Arrival.Back(Moment.START, motionEnd));
      }
    };
  }

  private NextDestination intoLaunch(
      HistoryStep step, RemainingMotion.Writer wanted, WriterSearch search, String doubt) {
    MemoryRange bytes = search.bytes();
    List<HistoryStep> copies = search.copies();
    Past past = visit.past();
    past.goTo(step.position());
    WatchedPlace place =
        wanted
            .place()
            .movedTo(
                copies.isEmpty() ? wanted.place().description() : bytes.toString(),
                past.buffer(bytes.memory()),
                bytes.offset(),
                bytes.size());
    Trail trail = wanted.trail();
    return trail == null
        ? new NextDestination(
            step, new Arrival.Store(place, null), CommandWords.join(told(copies), doubt))
        : new NextDestination(step, new Arrival.Store(place, extended(trail, copies)), doubt);
  }

  /** Back to the last stop, since there is no writer to stop at. */
  private static NextDestination deadEnd(
      RemainingMotion.Writer wanted,
      List<HistoryStep> copies,
      String why,
      NextDestination lastStop) {
    var back = (Arrival.Back) lastStop.arrival();
    Trail trail = wanted.trail();
    return new NextDestination(
        lastStop.step(),
        trail == null
            ? back.because(CommandWords.join(told(copies), why))
            : new Arrival.Back(
                back.moment(), MotionEnd.at(extended(trail, copies).endingWith(why, null))));
  }

  private static String told(List<HistoryStep> copies) {
    return String.join("\n", copies.stream().map(copy -> CommandWords.copy(copy.entry())).toList());
  }

  private static Trail extended(Trail trail, List<HistoryStep> copies) {
    Trail longer = trail;
    for (HistoryStep copy : copies) {
      longer = longer.then(new Way.Hop(CommandWords.copy(copy.entry()), "", bookmark(copy)));
    }
    return longer;
  }

  private static Bookmark bookmark(HistoryStep transfer) {
    return new RemainingMotion.ToTransfer(transfer.entry().index());
  }

  private String notKept(String what) {
    return history
        .limit()
        .map(limit -> "nothing that is kept has written " + what + "; " + limit)
        .orElse("nothing in this run has written " + what + " so far");
  }

  private String startOfHistory(@Nullable HistoryStep here) {
    boolean inLaunch = here == null ? run.isInLaunch() : here.launch().isPresent();
    return history
        .limit()
        .orElse(inLaunch ? Motion.START_OF_HISTORY : "no launch came before this");
  }

  private static String unrepeatable(HistoryStep step) {
    LoggedCommand.Launch launch = step.launch().orElseThrow();
    return "launch %d of kernel '%s' %s"
        .formatted(
            launch.number(),
            launch.kernelName(),
            launch.side() == LoggedCommand.Side.DEVICE
                ? "ran on the device, and the engine cannot stand in for it"
                : "failed before its end, and cannot be repeated");
  }

  private static long end(List<HistoryStep> earlier) {
    return earlier.getLast().position() + 1;
  }

  private static Stream<HistoryStep> launchesIn(List<HistoryStep> some) {
    return some.stream().filter(Routes::canEnter);
  }

  private static boolean canEnter(HistoryStep step) {
    return Past.recipeOf(step).isPresent();
  }

  private boolean canStop(HistoryStep step) {
    if (!canEnter(step)) {
      return false;
    }
    LoggedCommand.Launch launch = step.launch().orElseThrow();
    Kernel kernel = Past.recipeOf(step).orElseThrow().kernel();
    return !Collections.disjoint(step.faultKinds(), run.checks())
        || run.workspace()
            .breakpoints()
            .canStopIn(
                run.programs().recall(step, kernel),
                kernel,
                new ChosenLaunches(launch.number(), launch.nth()));
  }
}
