package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.DebugException;
import cldb.debugger.Debugger;
import cldb.debugger.Motion;
import cldb.debugger.Stop;
import cldb.debugger.StoppedLaunch;
import cldb.debugger.StoppedLaunch.Buffer;
import cldb.frontend.types.ScalarType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The buffer and image viewer. */
record BufferRequests(Debugger debugger, Snapshots snapshots) implements Extension {
  /** The arguments of all four requests, each of which reads the ones it needs. */
  record Query(
      @Nullable String buffer,
      @Nullable String scalar,
      int channels,
      long start,
      long count,
      long width,
      Raster.@Nullable Window window,
      long index) {}

  @Override
  public void register(Router router) {
    router.on("cldb/table", Query.class, (query, _) -> table(query));
    router.on(
        "cldb/plot", Query.class, (query, _) -> Plot.of(elements(query), query.start, query.count));
    router.on("cldb/picture", Query.class, (query, _) -> picture(query));
    router.onCommand("cldb/writer", Query.class, this::goToWriter);
  }

  private Table table(Query query) {
    Buffer buffer = buffer(query);
    Stop stop = debugger.stop();
    return readsStructs(query, buffer)
        ? Table.ofStructs(
            buffer,
            snapshots.read(stop, buffer),
            stop.frames().getFirst(),
            query.start,
            query.count)
        : Table.ofNumbers(elements(query), query.start, query.count);
  }

  private Raster picture(Query query) {
    Elements elements = elements(query);
    long width =
        query.width > 0 ? Math.clamp(elements.count(), 1, query.width) : likelyWidth(elements);
    return Raster.of(elements, width, query.window);
  }

  /** A buffer with an element for each work-item of a 2-D range is most likely as wide as that. */
  private long likelyWidth(Elements elements) {
    if (elements.layout() instanceof Pixels pixels) {
      return pixels.picture().width();
    }
    List<Long> globalSize = debugger.stop().launch().range().globalSize();
    boolean fitsRange =
        globalSize.size() > 1 && elements.count() >= globalSize.getFirst() * globalSize.get(1) / 2;
    return fitsRange ? globalSize.getFirst() : Raster.squareWidth(elements.count());
  }

  private void goToWriter(Query query) {
    Buffer buffer = buffer(query);
    Layout layout =
        readsStructs(query, buffer)
            ? new Numbers(ScalarType.UCHAR, 1, (int) buffer.elementBytes())
            : layout(query, buffer);
    if (query.index < 0 || query.index >= layout.count(buffer.bytes())) {
      throw new DebugException("'" + buffer.name() + "' has no element " + query.index);
    }
    long address = buffer.address() + layout.offset(query.index);
    debugger.resume(
        new Motion.Writer(debugger.stop().launch().place(address, layout.elementBytes())));
  }

  private Elements elements(Query query) {
    Buffer buffer = buffer(query);
    return new Elements(layout(query, buffer), snapshots.read(debugger.stop(), buffer));
  }

  private Buffer buffer(Query query) {
    String name = Router.required(query.buffer, "buffer");
    return debugger.stop().launch().buffers().stream()
        .filter(buffer -> buffer.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new DebugException("this launch has no buffer '" + name + "'"));
  }

  private static boolean readsStructs(Query query, Buffer buffer) {
    return buffer.picture() == null
        && buffer.elementType().equals(query.scalar)
        && Numbers.declaredBy(buffer).isEmpty();
  }

  private static Layout layout(Query query, Buffer buffer) {
    StoppedLaunch.Picture picture = buffer.picture();
    return picture != null
        ? new Pixels(picture)
        : Numbers.chosen(buffer, Router.required(query.scalar, "scalar"), query.channels);
  }
}
