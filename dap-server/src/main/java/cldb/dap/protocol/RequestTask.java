package cldb.dap.protocol;

import cldb.debugger.Task;

/** The progress and cancellation of one request. A quick request shows no progress. */
final class RequestTask implements Task {
  private static final long QUIET_NANOS = 200_000_000;

  private final int requestId;
  private final boolean inBackground;
  private final ProgressBar bar;
  private long shownAt = System.nanoTime();
  private volatile boolean cancelled;
  private volatile boolean abandoned;

  RequestTask(int requestId, String title, boolean inBackground, EditorClient client) {
    this.inBackground = inBackground;
    this.requestId = requestId;
    this.bar = new ProgressBar(client, progressId(), title, requestId);
  }

  int requestId() {
    return requestId;
  }

  boolean isInBackground() {
    return inBackground;
  }

  String progressId() {
    return "request-" + requestId;
  }

  @Override
  public synchronized void progress(double fraction) {
    if (System.nanoTime() - shownAt >= QUIET_NANOS) {
      shownAt = System.nanoTime();
      bar.show(fraction);
    }
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public boolean isAbandoned() {
    return abandoned;
  }

  void abandon() {
    abandoned = true;
    cancel();
  }

  void cancel() {
    cancelled = true;
  }

  synchronized void finish() {
    bar.end();
  }
}
