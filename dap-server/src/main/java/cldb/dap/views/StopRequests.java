package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Position;
import cldb.debugger.Source;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.StoppedLaunch.Buffer;
import cldb.engine.fault.WorkItemId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Describes the stop, pins its work-item and captures its launch. */
record StopRequests(Debugger debugger, Snapshots snapshots, Function<Source, Object> toEditor)
    implements Extension {
  record StopView(@Nullable LaunchView launch, @Nullable FaultView fault) {}

  record FaultView(String kind, String message, Object source, int line, int column) {}

  record LaunchView(
      String kernel,
      long number,
      List<Long> workItem,
      boolean pinned,
      List<Long> offset,
      List<Long> globalSize,
      List<Long> localSize,
      List<BufferView> buffers) {}

  record BufferView(
      String name,
      String type,
      long bytes,
      String scalar,
      int channels,
      @Nullable Long imageWidth) {}

  record Pin(boolean pinned) {}

  record Capture(@Nullable String folder) {}

  @Override
  public void register(Router router) {
    router.on("cldb/stop", Router.NoArguments.class, (_, _) -> describe(debugger.stop()));
    router.onCommand("cldb/pin", Pin.class, this::pin);
    router.on(
        "cldb/capture",
        Capture.class,
        (given, task) -> {
          Path folder = Router.path(Router.required(given.folder(), "folder"));
          return Map.of("launchFile", debugger.stop().launch().capture(folder, task).toString());
        });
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
    if (workItem == null) {
      return new StopView(null, null);
    }
    StoppedLaunch launch = stop.launch();
    snapshots.keepSmallBuffers(stop);
    StoppedLaunch.Range range = launch.range();
    boolean pinned =
        debugger.threads().stream()
            .anyMatch(thread -> thread.pinned() && workItem.equals(thread.workItem()));
    return new StopView(
        new LaunchView(
            launch.kernel(),
            launch.number(),
            List.of(workItem.x(), workItem.y(), workItem.z()),
            pinned,
            range.offset(),
            range.globalSize(),
            range.localSize(),
            launch.buffers().stream().map(StopRequests::view).toList()),
        stop.fault()
            .flatMap(fault -> stop.frames().getFirst().position().map(at -> view(fault, at)))
            .orElse(null));
  }

  private FaultView view(Stop.Fault fault, Position at) {
    return new FaultView(
        fault.kind().id(), fault.message(), toEditor.apply(at.source()), at.line(), at.column());
  }

  private static BufferView view(Buffer buffer) {
    StoppedLaunch.Picture picture = buffer.picture();
    if (picture != null) {
      String type = picture.channelOrder() + " " + picture.channelType();
      return new BufferView(
          buffer.name(),
          type,
          buffer.bytes(),
          "pixel",
          Pixels.formatOf(picture).order().channels(),
          picture.width());
    }
    Optional<Numbers> numbers = Numbers.declaredBy(buffer);
    return new BufferView(
        buffer.name(),
        buffer.addressSpace() + " " + buffer.elementType(),
        buffer.bytes(),
        numbers.map(Numbers::scalarName).orElse(buffer.elementType()),
        numbers.map(Numbers::channels).orElse(1),
        null);
  }
}
