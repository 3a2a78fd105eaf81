package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.Bookmark;
import cldb.debugger.DebugEvent;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.QueuedCommand;
import cldb.debugger.Stop;
import cldb.debugger.Way;
import cldb.debugger.WorkItems;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The run's launches and the hops of an origin, and the moves to what the views show. */
final class JourneyRequests implements Extension {
  /** Of a long way, so many hops are listed at each end. */
  private static final int HOPS_AT_AN_END = 500;

  /** Has one of {@code workItem}, {@code endOfLaunch}, {@code hop} and {@code command}. */
  record Destination(
      @Nullable List<Long> workItem,
      boolean endOfLaunch,
      @Nullable Integer hop,
      @Nullable Long command,
      @Nullable Integer finding) {}

  /** {@code end} is the number of one more hop, if the way ends in a call of the host. */
  record WayView(String value, List<HopView> hops, String conclusion, @Nullable Integer end) {}

  record HopView(int number, String what, String where) {}

  private final Debugger debugger;
  private @Nullable Way way;

  JourneyRequests(Debugger debugger) {
    this.debugger = debugger;
  }

  @Override
  public void register(Router router) {
    router.on(
        "cldb/launches",
        LaunchPage.Query.class,
        (query, _) -> LaunchPage.of(debugger.outline(), query));
    router.on("cldb/origin", Router.NoArguments.class, (_, _) -> describe(latestWay()));
    router.onCommand("cldb/goTo", Destination.class, to -> debugger.resume(motionTo(to)));
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (event instanceof DebugEvent.Stopped(Stop stop)) {
      way = stop.way().orElse(way);
    }
  }

  private Way latestWay() {
    if (way == null) {
      throw new DebugException("no value has been followed yet; :origin does that");
    }
    return way;
  }

  private static WayView describe(Way way) {
    int count = way.hops().size();
    return new WayView(
        way.value(),
        IntStream.range(0, count)
            .filter(number -> number < HOPS_AT_AN_END || number >= count - HOPS_AT_AN_END)
            .mapToObj(
                number ->
                    new HopView(
                        number, way.hops().get(number).what(), way.hops().get(number).where()))
            .toList(),
        way.conclusion(),
        way.end() == null ? null : count);
  }

  private Motion motionTo(Destination to) {
    if (to.workItem() != null) {
      return new Motion.Focus(
          WorkItems.parse(
              to.workItem().stream().map(String::valueOf).collect(Collectors.joining(","))));
    }
    if (to.endOfLaunch()) {
      return Motion.Simple.END_OF_LAUNCH;
    }
    if (to.hop() != null) {
      return new Motion.ToBookmark(hop(latestWay(), to.hop()));
    }
    long index = Router.required(to.command(), "command");
    QueuedCommand command =
        debugger.outline().commands().stream()
            .filter(listed -> listed.entry().index() == index)
            .findFirst()
            .orElseThrow(() -> new DebugException("the history no longer holds that command"));
    return new Motion.ToBookmark(
        to.finding() == null
            ? command.bookmark()
            : numbered(command.findings(), to.finding(), "finding").bookmark());
  }

  private static Bookmark hop(Way way, int number) {
    Bookmark end = way.end();
    return end != null && number == way.hops().size()
        ? end
        : numbered(way.hops(), number, "hop").bookmark();
  }

  private static <T> T numbered(List<T> list, int number, String what) {
    if (number < 0 || number >= list.size()) {
      throw new DebugException("there is no " + what + " " + number);
    }
    return list.get(number);
  }
}
