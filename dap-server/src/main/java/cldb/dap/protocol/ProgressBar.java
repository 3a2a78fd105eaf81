package cldb.dap.protocol;

import org.eclipse.lsp4j.debug.ProgressEndEventArguments;
import org.eclipse.lsp4j.debug.ProgressStartEventArguments;
import org.eclipse.lsp4j.debug.ProgressUpdateEventArguments;
import org.jspecify.annotations.Nullable;

/** One progress bar in an editor that has them. */
public final class ProgressBar {
  private final EditorClient client;
  private final String id;
  private final String title;
  private final @Nullable Integer requestId;
  private boolean shown;

  public ProgressBar(EditorClient client, String id, String title, @Nullable Integer requestId) {
    this.client = client;
    this.id = id;
    this.title = title;
    this.requestId = requestId;
  }

  public void show(double fraction) {
    if (shown) {
      var update = new ProgressUpdateEventArguments();
      update.setProgressId(id);
      update.setPercentage(100 * fraction);
      client.event("progressUpdate", update);
    } else if (client.showsProgress()) {
      shown = true;
      var start = new ProgressStartEventArguments();
      start.setProgressId(id);
      start.setTitle(title);
      start.setRequestId(requestId);
      start.setCancellable(true);
      start.setPercentage(100 * fraction);
      client.event("progressStart", start);
    }
  }

  public void end() {
    if (shown) {
      shown = false;
      var end = new ProgressEndEventArguments();
      end.setProgressId(id);
      client.event("progressEnd", end);
    }
  }
}
