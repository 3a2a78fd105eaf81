package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.BufferCopies;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.RunBuffer;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.StoppedLaunch.Buffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The buffer and image viewer: for the stopped launch, the whole run, and what a run has left. */
record BufferRequests(Debugger debugger) implements Extension {
  /** Of a host that makes buffers without end, so many of the latest are offered. */
  private static final int BUFFER_LIMIT = 1000;

  /** The arguments of all its requests, each of which reads the ones it needs. */
  record Query(
      @Nullable String buffer,
      @Nullable String kept,
      @Nullable String scalar,
      int channels,
      long start,
      long count,
      long width,
      Raster.@Nullable Window window,
      long index) {}

  @Override
  public void register(Router router) {
    router.on("cldb/buffers", Query.class, (query, _) -> Map.of("buffers", list(query)));
    router.on(
        "cldb/table",
        Query.class,
        (query, _) -> look(query, items -> TablePage.of(items, query.start, query.count)));
    router.on(
        "cldb/plot",
        Query.class,
        (query, _) -> look(query, items -> Plot.of(items, query.start, query.count)));
    router.on(
        "cldb/picture",
        Query.class,
        (query, _) -> look(query, items -> Raster.of(items, width(query, items), query.window)));
    router.onCommand("cldb/writer", Query.class, query -> debugger.resume(toWriter(query)));
  }

  /** Those of the launch come first. A lone kernel's go by the same names in the run. */
  private List<BufferShape.View> list(Query query) {
    if (query.kept != null) {
      return kept(query).shapes().stream().map(BufferShape::view).toList();
    }
    var views = new LinkedHashMap<String, BufferShape.View>();
    Stream.concat(
            ofLaunch().stream().map(BufferShape::of),
            latest(debugger.buffers().all()).stream().map(BufferShape::of))
        .forEach(shape -> views.putIfAbsent(shape.view().name(), shape.view()));
    return List.copyOf(views.values());
  }

  static List<RunBuffer> latest(List<RunBuffer> all) {
    return all.subList(Math.max(all.size() - BUFFER_LIMIT, 0), all.size());
  }

  private <T> T look(Query query, Function<BufferItems, T> draw) {
    BiFunction<BufferShape, BufferCopies.Contents, T> read =
        (shape, contents) ->
            draw.apply(new BufferItems(shape.layout(query.scalar, query.channels), contents));
    if (query.kept != null) {
      BufferShape shape =
          named(query, kept(query).shapes(), it -> it.view().name()).orElseThrow(() -> none(query));
      return kept(query)
          .look(shape, bytes -> read.apply(shape, new BufferCopies.Contents(bytes, null)));
    }
    Stop stop = debugger.stop();
    Optional<Buffer> own = named(query, ofLaunch(), Buffer::name);
    if (own.isPresent()) {
      return read.apply(BufferShape.of(own.get()), debugger.copies().read(stop, own.get()));
    }
    RunBuffer other = ofRun(query);
    return read.apply(BufferShape.of(other), debugger.copies().read(stop, other));
  }

  /** A buffer with an element for each work-item of a 2-D range is most likely as wide as that. */
  private long width(Query query, BufferItems items) {
    if (query.width > 0) {
      return Math.clamp(items.count(), 1, query.width);
    }
    if (items.layout() instanceof ImageItems pixels) {
      return pixels.picture().width();
    }
    return launch()
        .map(launch -> launch.range().globalSize())
        .filter(size -> size.size() > 1 && items.count() >= size.getFirst() * size.get(1) / 2)
        .map(List::getFirst)
        .orElseGet(() -> Raster.squareWidth(items.count()));
  }

  private Motion toWriter(Query query) {
    if (query.kept != null) {
      throw new DebugException("the run has ended, so there is no store to go back to");
    }
    Optional<Buffer> own = named(query, ofLaunch(), Buffer::name);
    BufferShape shape = own.map(BufferShape::of).orElseGet(() -> BufferShape.of(ofRun(query)));
    ElementFormat layout = shape.layout(query.scalar, query.channels);
    if (query.index < 0 || query.index >= layout.count(shape.view().bytes())) {
      throw new DebugException("'" + query.buffer + "' has no element " + query.index);
    }
    long offset = layout.offset(query.index);
    return own.isPresent()
        ? new Motion.Writer(
            debugger.stop().launch().element(own.get().address() + offset, layout.elementBytes()))
        : debugger.toWriter(ofRun(query), offset, layout.elementBytes());
  }

  private Optional<StoppedLaunch> launch() {
    return debugger
        .currentStop()
        .filter(stop -> stop.thread().workItem() != null)
        .map(Stop::launch);
  }

  private List<Buffer> ofLaunch() {
    return launch().map(StoppedLaunch::buffers).orElse(List.of());
  }

  private RunBuffer ofRun(Query query) {
    return named(query, debugger.buffers().all(), buffer -> buffer.memory().name())
        .orElseThrow(() -> none(query));
  }

  private static KeptBuffers kept(Query query) {
    return new KeptBuffers(Router.path(Router.required(query.kept, "kept")));
  }

  private static <T> Optional<T> named(Query query, List<T> buffers, Function<T, String> name) {
    String wanted = Router.required(query.buffer, "buffer");
    return buffers.stream().filter(buffer -> name.apply(buffer).equals(wanted)).findFirst();
  }

  private static DebugException none(Query query) {
    return new DebugException("this run has no buffer '" + query.buffer + "'");
  }
}
