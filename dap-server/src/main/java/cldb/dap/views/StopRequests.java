package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.CheckChoice;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Source;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.engine.fault.WorkItemId;
import cldb.frontend.profile.Profile;
import cldb.platform.report.AllChecks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes the stop, pins its work-item and captures its launch. */
record StopRequests(Debugger debugger, Function<Source, Object> toEditor) implements Extension {
  record StopView(
      @Nullable LaunchView launch,
      @Nullable FindingView fault,
      boolean atFault,
      @Nullable String note,
      boolean past,
      boolean stayed,
      boolean atOrigin) {}

  record LaunchView(
      String kernel,
      long number,
      ProfileView profile,
      List<Long> workItem,
      boolean pinned,
      List<Long> offset,
      List<Long> globalSize,
      List<Long> localSize,
      List<BufferShape.View> buffers) {}

  /** The seed is text, since JavaScript would round it. */
  record ProfileView(String name, int subGroupSize, boolean lockstep, @Nullable String chaos) {}

  record CheckView(String kind, String state, String description) {}

  record Pin(boolean pinned) {}

  record Capture(@Nullable String folder) {}

  record Saved(@Nullable String path) {}

  @Override
  public void register(Router router) {
    router.on("cldb/stop", Router.NoArguments.class, (_, _) -> describe(debugger.stop()));
    router.on("cldb/checks", Router.NoArguments.class, (_, _) -> Map.of("checks", checks()));
    router.onCommand("cldb/pin", Pin.class, this::pin);
    router.on(
        "cldb/capture",
        Capture.class,
        (given, task) -> {
          Path folder = Router.path(Router.required(given.folder(), "folder"));
          return Map.of("launchFile", debugger.stop().launch().capture(folder, task).toString());
        });
    router.on(
        "cldb/edited",
        Saved.class,
        (given, _) ->
            Map.of("edited", debugger.hasEdit(Router.path(Router.required(given.path(), "path")))));
  }

  private List<CheckView> checks() {
    CheckChoice choice = debugger.breakpoints().checkChoice();
    return AllChecks.LIST.stream()
        .map(kind -> new CheckView(kind.id(), choice.stateOf(kind).toString(), kind.description()))
        .toList();
  }

  private void pin(Pin given) {
    WorkItemId workItem = debugger.stop().thread().workItem();
    if (workItem == null) {
      throw new DebugException("the host is stopped, not a work-item");
    }
    debugger.pin(workItem, given.pinned());
  }

  private StopView describe(Stop stop) {
    WorkItemId workItem = stop.thread().workItem();
    return new StopView(
        workItem == null ? null : describeLaunch(stop, workItem),
        stop.fault().flatMap(this::describeFault).orElse(null),
        stop.fault().isPresent(),
        stop.note().orElse(null),
        stop.isPast(),
        stop.hasStayed(),
        stop.way().isPresent());
  }

  private Optional<FindingView> describeFault(Stop.Fault fault) {
    return Optional.ofNullable(fault.finding())
        .flatMap(
            finding ->
                Optional.ofNullable(finding.position())
                    .map(at -> FindingView.of(finding, fault.message(), at, toEditor)));
  }

  private LaunchView describeLaunch(Stop stop, WorkItemId workItem) {
    StoppedLaunch launch = stop.launch();
    StoppedLaunch.Range range = launch.range();
    Profile profile = launch.profile();
    return new LaunchView(
        launch.kernel(),
        launch.number(),
        new ProfileView(
            profile.name(),
            profile.subGroupSize(),
            profile.lockstep(),
            profile.chaos().isPresent() ? Long.toString(profile.chaos().getAsLong()) : null),
        List.of(workItem.x(), workItem.y(), workItem.z()),
        debugger.threads().stream()
            .anyMatch(thread -> thread.pinned() && workItem.equals(thread.workItem())),
        range.offset(),
        range.globalSize(),
        range.localSize(),
        launch.buffers().stream().map(buffer -> BufferShape.of(buffer).view()).toList());
  }
}
