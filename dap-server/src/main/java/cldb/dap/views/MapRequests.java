package cldb.dap.views;

import cldb.dap.protocol.Extension;
import cldb.dap.protocol.Router;
import cldb.debugger.CallFrame;
import cldb.debugger.DebugEvent;
import cldb.debugger.Debugger;
import cldb.debugger.Stop;
import cldb.debugger.Task;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The work-item map. The last survey is kept, so that zooming does not run the launch again. */
final class MapRequests implements Extension {
  record Query(
      @Nullable String expression, @Nullable Integer frameId, Raster.@Nullable Window window) {}

  private record Kept(
      Stop stop, int edits, String expression, CallFrame frame, WorkItemValues survey) {}

  private final Debugger debugger;
  private final Function<@Nullable Integer, CallFrame> frames;
  private @Nullable Kept kept;

  MapRequests(Debugger debugger, Function<@Nullable Integer, CallFrame> frames) {
    this.frames = frames;
    this.debugger = debugger;
  }

  @Override
  public void register(Router router) {
    router.onBackground(
        "cldb/map",
        "Mapping work-items",
        Query.class,
        (query, task) -> {
          WorkItemValues survey =
              survey(
                  Router.required(query.expression(), "expression"),
                  frames.apply(query.frameId()),
                  task);
          return Raster.of(survey, survey.width(), query.window());
        });
  }

  @Override
  public void onEvent(DebugEvent event) {
    if (event instanceof DebugEvent.Resumed || event instanceof DebugEvent.Exited) {
      kept = null;
    }
  }

  private WorkItemValues survey(String expression, CallFrame frame, Task task) {
    Stop stop = debugger.stop();
    int edits = stop.launch().edits();
    if (kept == null
        || kept.stop != stop
        || !kept.frame.equals(frame)
        || kept.edits != edits
        || !kept.expression.equals(expression)) {
      kept = null;
      var survey = new WorkItemValues(stop.launch().range().globalSize());
      stop.launch().survey(expression, frame, survey, task);
      kept = new Kept(stop, edits, expression, frame, survey);
    }
    return kept.survey;
  }
}
